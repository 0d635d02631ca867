package io.plimsoll.model;

import io.plimsoll.model.collection.ArrayCopies;
import java.util.Arrays;

/** A short immutable list of keys in order. The names share one array, so a key takes no object of its own. */
public final class SortedKeys {
    public static final SortedKeys NONE = new SortedKeys(new String[0], new byte[0], new int[1]);

    private final String[] namespaces;
    private final byte[] names;

    /** Where each name starts, and then where the last one ends. */
    private final int[] starts;

    private SortedKeys(String[] namespaces, byte[] names, int[] starts) {
        this.namespaces = namespaces;
        this.names = names;
        this.starts = starts;
    }

    public int size() {
        return namespaces.length;
    }

    public ObjectKey get(int index) {
        return new ObjectKey(namespaces[index], Arrays.copyOfRange(names, starts[index], starts[index + 1]));
    }

    public String namespace(int index) {
        return namespaces[index];
    }

    /** As {@link Arrays#binarySearch}. */
    public int search(ObjectKey key) {
        int low = 0;
        int high = size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = key.compareTo(namespaces[middle], names, starts[middle], starts[middle + 1]);
            if (order == 0) {
                return middle;
            }
            if (order > 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -low - 1;
    }

    /** The key must belong at that index. */
    public SortedKeys inserted(int index, ObjectKey key) {
        byte[] name = key.nameBytes();
        int at = starts[index];
        byte[] moreNames = Arrays.copyOf(names, names.length + name.length);
        System.arraycopy(name, 0, moreNames, at, name.length);
        System.arraycopy(names, at, moreNames, at + name.length, names.length - at);
        int[] moreStarts = Arrays.copyOf(starts, starts.length + 1);
        for (int later = index; later < starts.length; later++) {
            moreStarts[later + 1] = starts[later] + name.length;
        }
        return new SortedKeys(ArrayCopies.inserted(namespaces, index, key.namespace()), moreNames, moreStarts);
    }

    public SortedKeys removed(int index) {
        int length = starts[index + 1] - starts[index];
        byte[] fewerNames = Arrays.copyOf(names, names.length - length);
        System.arraycopy(names, starts[index + 1], fewerNames, starts[index], names.length - starts[index + 1]);
        int[] fewerStarts = new int[starts.length - 1];
        Arrays.setAll(fewerStarts, kept -> kept <= index ? starts[kept] : starts[kept + 1] - length);
        return new SortedKeys(ArrayCopies.removed(namespaces, index), fewerNames, fewerStarts);
    }

    public SortedKeys range(int from, int to) {
        int[] shifted = new int[to - from + 1];
        Arrays.setAll(shifted, index -> starts[from + index] - starts[from]);
        return new SortedKeys(
                Arrays.copyOfRange(namespaces, from, to), Arrays.copyOfRange(names, starts[from], starts[to]), shifted);
    }
}
