package io.plimsoll.service.kube;

import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.object.ModelReader;
import io.plimsoll.decode.object.PodCollector;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.Update;
import io.plimsoll.service.cache.ClusterStore;
import io.plimsoll.service.cache.UnreadableObjects;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Applies the lists and watch events of one kind to the store. */
final class StoreUpdater {
    /** Takes the items of one list. */
    interface ListWriter {
        ObjectKey put(Field object);

        /** Stores what was held back. Call it when the list ends, also if it was cut off. */
        default void flush() {}
    }

    private final Kind kind;
    private final ClusterStore store;
    private final UnreadableObjects unreadable;
    private final BiFunction<ObjectKey, Field, Update> projection;

    StoreUpdater(Kind kind, ClusterStore store, UnreadableObjects unreadable) {
        this.kind = kind;
        this.store = store;
        this.unreadable = unreadable;
        projection = ModelReader.ofMany(kind);
    }

    /** An object that cannot be read is reported, and does not stop the objects after it. */
    ObjectKey put(Field object) {
        ObjectKey key = ModelReader.keyOf(kind, object);
        store.apply(updateFrom(key, object));
        return key;
    }

    /** For a list before the first sync. Nobody reads the pods yet, so they are stored all at once. */
    ListWriter firstList() {
        if (kind != Kind.Pod || !store.cluster().pods().isEmpty()) {
            return this::put;
        }
        PodCollector pods = new PodCollector();
        return new ListWriter() {
            @Override
            public ObjectKey put(Field object) {
                ObjectKey key = ModelReader.keyOf(kind, object);
                try {
                    pods.add(key, object);
                    unreadable.remove(kind, key);
                } catch (RuntimeException failure) {
                    report(key, object, failure);
                }
                return key;
            }

            @Override
            public void flush() {
                store.addFirstPods(pods.take());
            }
        };
    }

    private Update updateFrom(ObjectKey key, Field object) {
        try {
            Update update = projection.apply(key, object);
            unreadable.remove(kind, key);
            return update;
        } catch (RuntimeException failure) {
            report(key, object, failure);
            return kind.removal(key);
        }
    }

    private void report(ObjectKey key, Field object, RuntimeException failure) {
        String node = kind == Kind.Pod ? object.get("spec").get("nodeName").textOrNull() : null;
        unreadable.add(kind, key, node, Objects.requireNonNullElseGet(failure.getMessage(), failure::toString));
    }

    void delete(Field object) {
        remove(ModelReader.keyOf(kind, object));
    }

    /**
     * Call this before a list, and remove the keys that are left after it. The listed objects are stored one by one, so
     * the cluster is never in memory twice.
     */
    UnlistedKeys knownKeys() {
        return new UnlistedKeys(Stream.concat(kind.keysIn(store.cluster()), unreadable.keysOf(kind)));
    }

    void remove(UnlistedKeys keys) {
        keys.stream().forEach(this::remove);
    }

    void removeAll() {
        remove(knownKeys());
    }

    private void remove(ObjectKey key) {
        store.apply(kind.removal(key));
        unreadable.remove(kind, key);
    }
}
