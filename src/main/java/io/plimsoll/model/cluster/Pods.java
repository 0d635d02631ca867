package io.plimsoll.model.cluster;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.collection.BTree;
import io.plimsoll.model.collection.SetView;
import io.plimsoll.model.pod.Pod;
import java.util.AbstractMap;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An immutable map of pods in key order. A change gives a new one that shares nearly everything with the old. */
public final class Pods extends AbstractMap<ObjectKey, Pod> {
    public static final Pods NONE = new Pods(BTree.empty(), 0);

    private final BTree<ObjectKey, Pod> tree;
    private final int size;

    private Pods(BTree<ObjectKey, Pod> tree, int size) {
        this.tree = tree;
        this.size = size;
    }

    /** The keys must be in order, and distinct. */
    static Pods ofSorted(List<Pod> pods) {
        return new Pods(BTree.ofSorted(pods), pods.size());
    }

    /** The pod's key must not be in the map yet. */
    Pods adding(Pod pod) {
        return new Pods(tree.plus(pod), size + 1);
    }

    /** The pod's key must already be in the map. */
    Pods replacing(Pod pod) {
        return new Pods(tree.plus(pod), size);
    }

    /** The change must keep each pod's key. */
    Pods map(UnaryOperator<Pod> change) {
        return new Pods(tree.map(change), size);
    }

    Pods minus(ObjectKey key) {
        return containsKey(key) ? new Pods(tree.minus(key), size - 1) : this;
    }

    /** An equal pod that shares memory with its own earlier version, or else with the pod before it by name, which is often a replica. */
    public Pod sharingWithNeighbour(Pod pod) {
        Pod neighbour = tree.floor(pod.key());
        return neighbour == null ? pod : pod.sharingWith(neighbour);
    }

    public Stream<Pod> in(String namespace) {
        return tree.streamFrom(new ObjectKey(namespace, ""))
                .takeWhile(pod -> pod.key().namespace().equals(namespace));
    }

    /** The first pod that is not before the key. */
    public Optional<Pod> firstFrom(ObjectKey key) {
        return tree.streamFrom(key).findFirst();
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public @Nullable Pod get(@Nullable Object key) {
        return key instanceof ObjectKey name ? tree.get(name) : null;
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return get(key) != null;
    }

    @Override
    public Collection<Pod> values() {
        return new SetView<>(size, tree);
    }

    @Override
    public Set<Entry<ObjectKey, Pod>> entrySet() {
        return new SetView<>(
                size,
                () -> values().stream().map(pod -> Map.entry(pod.key(), pod)).iterator());
    }
}
