package io.plimsoll.model.collection;

import java.util.Arrays;
import java.util.function.UnaryOperator;

/** Changes to arrays that are shared, and so must stay as they are. */
public final class ArrayCopies {
    private ArrayCopies() {}

    @SuppressWarnings("ReferenceEquality") // An array in which nothing changes is not copied.
    static <T> T[] mapped(T[] items, UnaryOperator<T> change) {
        T[] result = items;
        for (int index = 0; index < items.length; index++) {
            T changed = change.apply(items[index]);
            if (changed != items[index]) {
                result = result == items ? items.clone() : result;
                result[index] = changed;
            }
        }
        return result;
    }

    public static <T> T[] replaced(T[] items, int index, T item) {
        T[] copy = items.clone();
        copy[index] = item;
        return copy;
    }

    public static <T> T[] inserted(T[] items, int index, T item) {
        T[] copy = Arrays.copyOf(items, items.length + 1);
        System.arraycopy(items, index, copy, index + 1, items.length - index);
        copy[index] = item;
        return copy;
    }

    public static <T> T[] removed(T[] items, int index) {
        T[] copy = Arrays.copyOf(items, items.length - 1);
        System.arraycopy(items, index + 1, copy, index, copy.length - index);
        return copy;
    }
}
