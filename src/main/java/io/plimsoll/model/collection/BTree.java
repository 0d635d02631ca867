package io.plimsoll.model.collection;

import static io.plimsoll.model.collection.ArrayCopies.inserted;
import static io.plimsoll.model.collection.ArrayCopies.mapped;
import static io.plimsoll.model.collection.ArrayCopies.removed;
import static io.plimsoll.model.collection.ArrayCopies.replaced;
import static io.plimsoll.model.collection.Iterators.streamOf;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import jdk.internal.ValueBased;
import org.jspecify.annotations.Nullable;

/**
 * Immutable values in the order of their keys. A change gives a new tree that shares nearly everything with the old one.
 *
 * <p>A library's binary tree needs an object for each value. This needs little more than a reference. A subtree is split
 * when it grows too wide, and dropped when it is empty.
 */
@ValueBased
public abstract sealed class BTree<K extends Comparable<K>, V extends Keyed<K>> implements Iterable<V> {
    public static final int MAX_WIDTH = 32;

    private static final BTree<?, ?> EMPTY = new Leaf<>(new Object[0]);

    @SuppressWarnings("unchecked") // It holds no value of any type.
    public static <K extends Comparable<K>, V extends Keyed<K>> BTree<K, V> empty() {
        return (BTree<K, V>) EMPTY;
    }

    /** The keys must be in order, and distinct. This is much less work than adding the values one by one. */
    public static <K extends Comparable<K>, V extends Keyed<K>> BTree<K, V> ofSorted(List<V> values) {
        if (values.size() <= MAX_WIDTH) {
            return values.isEmpty() ? empty() : new Leaf<>(values.toArray());
        }
        int perChild = MAX_WIDTH;
        while (perChild * MAX_WIDTH < values.size()) {
            perChild *= MAX_WIDTH;
        }
        List<Object> separators = new ArrayList<>();
        List<BTree<K, V>> children = new ArrayList<>();
        for (int start = 0; start < values.size(); start += perChild) {
            if (start > 0) {
                separators.add(values.get(start).key());
            }
            children.add(ofSorted(values.subList(start, Math.min(values.size(), start + perChild))));
        }
        return Branch.of(separators, children);
    }

    public boolean isEmpty() {
        return width() == 0;
    }

    public @Nullable V get(K key) {
        Leaf<K, V> leaf = leafFor(key);
        int index = leaf.search(key);
        return index < 0 ? null : leaf.value(index);
    }

    /** The last value whose key is not after this key. */
    public abstract @Nullable V floor(K key);

    /** The first value whose key is after this key. */
    public abstract @Nullable V higher(K key);

    /** Adds the value, or replaces the one that has its key. */
    public BTree<K, V> plus(V value) {
        BTree<K, V> grown = with(value);
        return grown.width() > MAX_WIDTH ? grown.split() : grown;
    }

    public BTree<K, V> minus(K key) {
        if (get(key) == null) {
            return this;
        }
        BTree<K, V> rest = without(key);
        while (rest instanceof Branch<K, V> branch && branch.width() == 1) {
            rest = branch.children[0];
        }
        return rest;
    }

    /** The change must keep each value's key. */
    public abstract BTree<K, V> map(UnaryOperator<V> change);

    @Override
    public Iterator<V> iterator() {
        return new Cursor<>(this, leafFor(null), 0);
    }

    private Iterator<V> iteratorFrom(K key) {
        Leaf<K, V> leaf = leafFor(key);
        int index = leaf.search(key);
        return new Cursor<>(this, leaf, index < 0 ? -index - 1 : index);
    }

    public Stream<V> stream() {
        return streamOf(iterator());
    }

    /** Starts at the first value that is not before the key. */
    public Stream<V> streamFrom(K key) {
        return streamOf(iteratorFrom(key));
    }

    /** The shape depends on the order of the changes, and does not count. */
    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof BTree<?, ?> that
                && stream().toList().equals(that.stream().toList());
    }

    @Override
    public final int hashCode() {
        return stream().toList().hashCode();
    }

    /** The leaf where the key belongs, or the first leaf if the key is null. */
    abstract Leaf<K, V> leafFor(@Nullable K key);

    abstract @Nullable Leaf<K, V> leafAfter(Leaf<K, V> leaf);

    abstract int width();

    /** The result may be one entry wider than {@link #MAX_WIDTH}. The caller then splits it. */
    abstract BTree<K, V> with(V value);

    /** The key must be present. The result may be empty. */
    abstract BTree<K, V> without(K key);

    abstract Branch<K, V> split();

    @ValueBased
    static final class Leaf<K extends Comparable<K>, V extends Keyed<K>> extends BTree<K, V> {
        private final Object[] values;

        private Leaf(Object[] values) {
            this.values = values;
        }

        @SuppressWarnings("unchecked") // Java has no generic arrays.
        private V value(int index) {
            return (V) values[index];
        }

        /** As {@link Arrays#binarySearch}. */
        private int search(K key) {
            int low = 0;
            int high = values.length - 1;
            while (low <= high) {
                int middle = (low + high) >>> 1;
                int order = value(middle).key().compareTo(key);
                if (order == 0) {
                    return middle;
                }
                low = order < 0 ? middle + 1 : low;
                high = order < 0 ? high : middle - 1;
            }
            return -low - 1;
        }

        @Override
        public void forEach(Consumer<? super V> visitor) {
            for (int index = 0; index < values.length; index++) {
                visitor.accept(value(index));
            }
        }

        @Override
        public @Nullable V floor(K key) {
            int found = search(key);
            int index = found >= 0 ? found : -found - 2;
            return index < 0 ? null : value(index);
        }

        @Override
        public @Nullable V higher(K key) {
            int index = Math.abs(search(key) + 1);
            return index == values.length ? null : value(index);
        }

        @Override
        Leaf<K, V> leafFor(@Nullable K key) {
            return this;
        }

        @Override
        @Nullable
        Leaf<K, V> leafAfter(Leaf<K, V> leaf) {
            return null;
        }

        @Override
        int width() {
            return values.length;
        }

        @Override
        BTree<K, V> with(V value) {
            int index = search(value.key());
            return new Leaf<>(index < 0 ? inserted(values, -index - 1, value) : replaced(values, index, value));
        }

        @Override
        BTree<K, V> without(K key) {
            return new Leaf<>(removed(values, search(key)));
        }

        @Override
        @SuppressWarnings("unchecked") // Java has no generic arrays.
        public BTree<K, V> map(UnaryOperator<V> change) {
            return new Leaf<>(mapped(values, value -> change.apply((V) value)));
        }

        @Override
        Branch<K, V> split() {
            int half = values.length / 2;
            return Branch.<K, V>of(
                    List.of(value(half).key()),
                    List.of(
                            new Leaf<>(Arrays.copyOf(values, half)),
                            new Leaf<>(Arrays.copyOfRange(values, half, values.length))));
        }
    }

    /** There is one separator key between each two children. Smaller keys belong to the left child. */
    static final class Branch<K extends Comparable<K>, V extends Keyed<K>> extends BTree<K, V> {
        private final Object[] separators;
        private final BTree<K, V>[] children;

        private Branch(Object[] separators, BTree<K, V>[] children) {
            this.separators = separators;
            this.children = children;
        }

        @SuppressWarnings("unchecked") // Java has no generic arrays.
        private static <K extends Comparable<K>, V extends Keyed<K>> Branch<K, V> of(
                List<Object> separators, List<BTree<K, V>> children) {
            return new Branch<>(separators.toArray(), (BTree<K, V>[]) children.toArray(new BTree<?, ?>[0]));
        }

        private int indexFor(K key) {
            return Math.abs(Arrays.binarySearch(separators, key) + 1);
        }

        @Override
        public void forEach(Consumer<? super V> visitor) {
            for (BTree<K, V> child : children) {
                child.forEach(visitor);
            }
        }

        @Override
        public @Nullable V floor(K key) {
            int index = indexFor(key);
            V value = children[index].floor(key);
            return value == null && index > 0 ? children[index - 1].floor(key) : value;
        }

        @Override
        public @Nullable V higher(K key) {
            int index = indexFor(key);
            V value = children[index].higher(key);
            return value == null && index + 1 < children.length ? children[index + 1].higher(key) : value;
        }

        @Override
        Leaf<K, V> leafFor(@Nullable K key) {
            return children[key == null ? 0 : indexFor(key)].leafFor(key);
        }

        @Override
        @Nullable
        Leaf<K, V> leafAfter(Leaf<K, V> leaf) {
            int index = indexFor(leaf.value(0).key());
            Leaf<K, V> next = children[index].leafAfter(leaf);
            return next == null && index + 1 < children.length ? children[index + 1].leafFor(null) : next;
        }

        @Override
        int width() {
            return children.length;
        }

        @Override
        BTree<K, V> with(V value) {
            int index = indexFor(value.key());
            BTree<K, V> child = children[index].with(value);
            if (child.width() <= MAX_WIDTH) {
                return new Branch<>(separators, replaced(children, index, child));
            }
            Branch<K, V> halves = child.split();
            return new Branch<>(
                    inserted(separators, index, halves.separators[0]),
                    inserted(replaced(children, index, halves.children[0]), index + 1, halves.children[1]));
        }

        @Override
        BTree<K, V> without(K key) {
            int index = indexFor(key);
            BTree<K, V> child = children[index].without(key);
            if (!child.isEmpty()) {
                return new Branch<>(separators, replaced(children, index, child));
            }
            return children.length == 1
                    ? child
                    : new Branch<>(removed(separators, Math.max(0, index - 1)), removed(children, index));
        }

        @Override
        public BTree<K, V> map(UnaryOperator<V> change) {
            return new Branch<>(separators, mapped(children, child -> child.map(change)));
        }

        @Override
        Branch<K, V> split() {
            int half = children.length / 2;
            return Branch.<K, V>of(
                    List.of(separators[half - 1]),
                    List.of(
                            new Branch<>(Arrays.copyOf(separators, half - 1), Arrays.copyOf(children, half)),
                            new Branch<>(
                                    Arrays.copyOfRange(separators, half, separators.length),
                                    Arrays.copyOfRange(children, half, children.length))));
        }
    }

    /** Goes through one leaf after another. */
    private static final class Cursor<K extends Comparable<K>, V extends Keyed<K>> implements Iterator<V> {
        private final BTree<K, V> tree;
        private @Nullable Leaf<K, V> leaf;
        private int at;

        Cursor(BTree<K, V> tree, Leaf<K, V> leaf, int at) {
            this.tree = tree;
            this.leaf = leaf;
            this.at = at;
        }

        @Override
        public boolean hasNext() {
            if (leaf != null && at == leaf.width()) {
                leaf = tree.leafAfter(leaf);
                at = 0;
            }
            return leaf != null;
        }

        @Override
        public V next() {
            if (!hasNext() || leaf == null) {
                throw new NoSuchElementException();
            }
            return leaf.value(at++);
        }
    }
}
