package io.plimsoll.service.kube;

import io.plimsoll.model.ObjectKey;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.Stream;

/** The keys that were known before a list, and that it has not delivered so far. It takes one reference for each. */
final class UnlistedKeys {
    private final ObjectKey[] known;
    private final BitSet unlisted = new BitSet();

    UnlistedKeys(Stream<ObjectKey> keys) {
        known = keys.sorted().distinct().toArray(ObjectKey[]::new);
        unlisted.set(0, known.length);
    }

    void markListed(ObjectKey key) {
        int index = Arrays.binarySearch(known, key);
        if (index >= 0) {
            unlisted.clear(index);
        }
    }

    Stream<ObjectKey> stream() {
        return unlisted.stream().mapToObj(index -> known[index]);
    }
}
