package io.plimsoll.model.collection;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The keys of some {@link Labels}. Equal instances are meant to be shared. */
public final class LabelKeys {
    private final List<String> sorted;

    /** Built on first use, since most instances are only made to find the shared one. Two threads would build the same. */
    private @Nullable Map<String, Integer> positions;

    public LabelKeys(List<String> sorted) {
        this.sorted = List.copyOf(sorted);
    }

    List<String> sorted() {
        return sorted;
    }

    Map<String, Integer> positions() {
        Map<String, Integer> known = positions;
        if (known == null) {
            Map<String, Integer> all = new HashMap<>();
            sorted.forEach(key -> all.put(key, all.size()));
            known = Map.copyOf(all);
            positions = known;
        }
        return known;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this || (other instanceof LabelKeys that && sorted.equals(that.sorted));
    }

    @Override
    public int hashCode() {
        return sorted.hashCode();
    }
}
