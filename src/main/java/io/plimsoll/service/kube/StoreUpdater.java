package io.plimsoll.service.kube;

import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.object.ModelReader;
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

    private Update updateFrom(ObjectKey key, Field object) {
        try {
            Update update = projection.apply(key, object);
            unreadable.remove(kind, key);
            return update;
        } catch (RuntimeException failure) {
            String node = kind == Kind.Pod ? object.get("spec").get("nodeName").textOrNull() : null;
            unreadable.add(kind, key, node, Objects.requireNonNullElseGet(failure.getMessage(), failure::toString));
            return kind.removal(key);
        }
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
