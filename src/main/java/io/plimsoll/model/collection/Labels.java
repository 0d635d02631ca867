package io.plimsoll.model.collection;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import jdk.internal.ValueBased;
import org.jspecify.annotations.Nullable;

/** An immutable map of labels. Most objects have the same keys as many others, so each map holds only its values. */
@ValueBased
public abstract sealed class Labels extends AbstractMap<String, String> {

    private final LabelKeys keys;
    private final int hash;

    private Labels(LabelKeys keys, List<String> values) {
        this.keys = keys;
        int sum = 0;
        for (int position = 0; position < values.size(); position++) {
            sum += keys.sorted().get(position).hashCode() ^ values.get(position).hashCode();
        }
        hash = sum;
    }

    /** For labels that are read all the time, or whose values many objects share. The values are in the order of the keys. */
    public static Labels of(LabelKeys keys, List<String> values) {
        return new Plain(keys, values);
    }

    /** Takes half the memory if the values are the object's own, but makes a new string for each value that is read. */
    public static Labels packed(LabelKeys keys, List<String> values) {
        return new Joined(keys, values);
    }

    abstract String value(int position);

    boolean hasValuesOf(Labels other) {
        return values().equals(other.values());
    }

    @Override
    public int size() {
        return keys.sorted().size();
    }

    @Override
    public @Nullable String get(@Nullable Object key) {
        Integer position = keys.positions().get(key);
        return position == null ? null : value(position);
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return keys.positions().containsKey(key);
    }

    @Override
    public void forEach(BiConsumer<? super String, ? super String> visitor) {
        for (int position = 0; position < size(); position++) {
            visitor.accept(keys.sorted().get(position), value(position));
        }
    }

    // The inherited views would be remembered, and so take memory for as long as the labels exist.
    @Override
    public Set<String> keySet() {
        return keys.positions().keySet();
    }

    @Override
    public List<String> values() {
        String[] values = new String[size()];
        Arrays.setAll(values, this::value);
        return Collections.unmodifiableList(Arrays.asList(values));
    }

    @Override
    public Set<Entry<String, String>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return Labels.this.size();
            }

            @Override
            public boolean contains(@Nullable Object label) {
                return label instanceof Entry<?, ?> entry
                        && entry.getValue() != null
                        && entry.getValue().equals(get(entry.getKey()));
            }

            @Override
            public Iterator<Entry<String, String>> iterator() {
                List<Entry<String, String>> entries = new ArrayList<>(size());
                Labels.this.forEach((key, value) -> entries.add(Map.entry(key, value)));
                return Collections.unmodifiableList(entries).iterator();
            }
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Labels that
                ? hash == that.hash && keys.equals(that.keys) && hasValuesOf(that)
                : super.equals(other);
    }

    /** As {@link Map#hashCode} prescribes. */
    @Override
    public int hashCode() {
        return hash;
    }

    private static final class Plain extends Labels {
        private final String[] values;

        Plain(LabelKeys keys, List<String> values) {
            super(keys, values);
            this.values = values.toArray(String[]::new);
        }

        @Override
        String value(int position) {
            return values[position];
        }
    }

    @ValueBased
    private static final class Joined extends Labels {
        /** Ends each value. It is no part of any UTF-8 text. */
        private static final byte END = (byte) 0xFF;

        private final byte[] values;

        Joined(LabelKeys keys, List<String> values) {
            super(keys, values);
            ByteArrayOutputStream joined = new ByteArrayOutputStream(128);
            for (String value : values) {
                joined.writeBytes(value.getBytes(UTF_8));
                joined.write(END);
            }
            this.values = joined.toByteArray();
        }

        @Override
        String value(int position) {
            int start = 0;
            for (int skipped = 0; skipped < position; skipped++) {
                start = endFrom(start) + 1;
            }
            return new String(values, start, endFrom(start) - start, UTF_8);
        }

        private int endFrom(int start) {
            int end = start;
            while (values[end] != END) {
                end++;
            }
            return end;
        }

        @Override
        boolean hasValuesOf(Labels other) {
            return other instanceof Joined that ? Arrays.equals(values, that.values) : super.hasValuesOf(other);
        }
    }
}
