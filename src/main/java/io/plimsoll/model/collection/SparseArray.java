package io.plimsoll.model.collection;

import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable array with {@link #LENGTH} places, most of which may be empty. A change copies three short arrays. */
public final class SparseArray<T> {
    private static final int BITS = 5;
    private static final int WIDTH = 1 << BITS;
    private static final int TOP_SHIFT = 2 * BITS;
    public static final int LENGTH = WIDTH << TOP_SHIFT;

    private final @Nullable Object @Nullable [] root;

    private SparseArray(@Nullable Object @Nullable [] root) {
        this.root = root;
    }

    public static <T> SparseArray<T> empty() {
        return new SparseArray<>(null);
    }

    @SuppressWarnings("unchecked") // Java has no generic arrays.
    public @Nullable T get(int index) {
        Object item = root;
        for (int shift = TOP_SHIFT; shift >= 0 && item != null; shift -= BITS) {
            item = ((Object[]) item)[(index >> shift) % WIDTH];
        }
        return (T) item;
    }

    /** Null empties the place. */
    public SparseArray<T> with(int index, @Nullable T value) {
        return new SparseArray<>(with(root, TOP_SHIFT, index, value));
    }

    private static @Nullable Object[] with(
            @Nullable Object @Nullable [] items, int shift, int index, @Nullable Object value) {
        @Nullable Object[] copy = items == null ? new Object[WIDTH] : items.clone();
        int place = (index >> shift) % WIDTH;
        copy[place] = shift == 0 ? value : with((Object[]) copy[place], shift - BITS, index, value);
        return copy;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SparseArray<?> that
                && IntStream.range(0, LENGTH).allMatch(index -> Objects.equals(get(index), that.get(index)));
    }

    @Override
    public int hashCode() {
        return IntStream.range(0, LENGTH)
                .map(index -> Objects.hashCode(get(index)))
                .sum();
    }
}
