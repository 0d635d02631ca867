package io.plimsoll.service.cache;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Kind;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** The objects that exist in the cluster, but are left out of the answers because Plimsoll cannot read them. */
@Singleton
public final class UnreadableObjects {
    private static final Logger LOG = Logger.getLogger(UnreadableObjects.class);
    private static final int MAX_SHOWN = 20;

    /** {@code node} is null unless the object is a pod that is bound to a node. */
    public record UnreadableObject(
            Kind kind, String name, @Nullable String node, String reason) {}

    public record Identity(Kind kind, ObjectKey key) {}

    /** All unreadable objects at one moment. */
    public record Listing(PMap<Identity, UnreadableObject> objects) {
        public int count() {
            return objects.size();
        }

        public List<UnreadableObject> firstFew() {
            return objects.values().stream().limit(MAX_SHOWN).toList();
        }

        public List<String> podsOn(String node) {
            return objects.values().stream()
                    .filter(object -> node.equals(object.node()))
                    .limit(MAX_SHOWN)
                    .map(UnreadableObject::name)
                    .toList();
        }
    }

    private volatile PMap<Identity, UnreadableObject> objects = HashTreePMap.empty();

    public Listing listing() {
        return new Listing(objects);
    }

    public boolean contains(Kind kind, ObjectKey key) {
        return objects.containsKey(new Identity(kind, key));
    }

    public synchronized void add(Kind kind, ObjectKey key, @Nullable String node, String reason) {
        Identity identity = new Identity(kind, key);
        if (!objects.containsKey(identity) && objects.size() < MAX_SHOWN) {
            LOG.warn(LogText.oneLine("%s %s is left out of the answers: %s".formatted(kind, key, reason)));
        }
        objects = objects.plus(identity, new UnreadableObject(kind, key.toString(), node, reason));
    }

    public synchronized void remove(Kind kind, ObjectKey key) {
        if (!objects.isEmpty()) {
            objects = objects.minus(new Identity(kind, key));
        }
    }

    public Stream<ObjectKey> keysOf(Kind kind) {
        return objects.keySet().stream().filter(object -> object.kind() == kind).map(Identity::key);
    }
}
