package io.plimsoll.model.quantity;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Lets equal immutable values share one instance, if they are seen soon after each other. Unlike an interner it has a
 * fixed size and takes no lock: a race only loses some sharing.
 */
public final class RecentValues<T> {
    private final AtomicReferenceArray<@Nullable T> slots;

    public RecentValues(int size) {
        slots = new AtomicReferenceArray<>(size);
    }

    public T shared(T value) {
        // Records of different types often have the same hash, as when all their lists are empty.
        int slot = Math.floorMod(
                value.hashCode() + (value instanceof Record ? value.getClass().hashCode() : 0), slots.length());
        T known = slots.get(slot);
        if (known != null && known.equals(value)) {
            return known;
        }
        slots.lazySet(slot, value);
        return value;
    }
}
