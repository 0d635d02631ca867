package io.plimsoll.model.collection;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An immutable map of labels. Most objects have the same keys as many others, so each map holds only its values. */
public final class Labels extends AbstractMap<String, String> {

    /** Equal instances are meant to be shared. */
    public record Keys(List<String> sorted, Map<String, Integer> positions) {
        public static Keys of(List<String> sorted) {
            Map<String, Integer> positions = new HashMap<>();
            sorted.forEach(key -> positions.put(key, positions.size()));
            return new Keys(List.copyOf(sorted), Map.copyOf(positions));
        }

        @Override
        public int hashCode() {
            return sorted.hashCode();
        }
    }

    private final Keys keys;
    private final String[] values;

    /** The values are in the order of the keys. */
    public Labels(Keys keys, List<String> values) {
        this.keys = keys;
        this.values = values.toArray(String[]::new);
    }

    @Override
    public int size() {
        return values.length;
    }

    @Override
    public @Nullable String get(@Nullable Object key) {
        Integer position = keys.positions().get(key);
        return position == null ? null : values[position];
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return keys.positions().containsKey(key);
    }

    @Override
    public void forEach(BiConsumer<? super String, ? super String> visitor) {
        for (int position = 0; position < values.length; position++) {
            visitor.accept(keys.sorted().get(position), values[position]);
        }
    }

    // The inherited views would be remembered, and so take memory for as long as the labels exist.
    @Override
    public Set<String> keySet() {
        return keys.positions().keySet();
    }

    @Override
    public Collection<String> values() {
        return Collections.unmodifiableList(Arrays.asList(values));
    }

    @Override
    public Set<Entry<String, String>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return values.length;
            }

            @Override
            public boolean contains(@Nullable Object label) {
                return label instanceof Entry<?, ?> entry
                        && entry.getValue() != null
                        && entry.getValue().equals(get(entry.getKey()));
            }

            @Override
            public Iterator<Entry<String, String>> iterator() {
                List<Entry<String, String>> entries = new ArrayList<>(values.length);
                Labels.this.forEach((key, value) -> entries.add(Map.entry(key, value)));
                return Collections.unmodifiableList(entries).iterator();
            }
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Labels that
                ? Arrays.equals(values, that.values) && keys.sorted().equals(that.keys.sorted())
                : super.equals(other);
    }

    /** As {@link Map#hashCode} prescribes, without making the entries. */
    @Override
    public int hashCode() {
        int hash = 0;
        for (int position = 0; position < values.length; position++) {
            hash += keys.sorted().get(position).hashCode() ^ values[position].hashCode();
        }
        return hash;
    }
}
