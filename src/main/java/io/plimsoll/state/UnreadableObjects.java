package io.plimsoll.state;

import io.plimsoll.model.Kind;
import io.plimsoll.model.ObjectKey;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jboss.logging.Logger;

/** The objects that exist in the cluster, but are left out of the answers because we cannot read them. */
@Singleton
public final class UnreadableObjects {
    private static final Logger LOG = Logger.getLogger(UnreadableObjects.class);
    private static final int MAX_SHOWN = 20;

    public record UnreadableObject(Kind kind, String name, String reason) {}

    private record Identity(Kind kind, ObjectKey key) {}

    private final Map<Identity, String> reasons = new ConcurrentHashMap<>();

    public void add(Kind kind, ObjectKey key, String reason) {
        if (reasons.put(new Identity(kind, key), reason) == null && reasons.size() <= MAX_SHOWN) {
            LOG.warn(Sentence.oneLine("%s %s is left out of the answers: %s".formatted(kind, key, reason)));
        }
    }

    public void remove(Kind kind, ObjectKey key) {
        reasons.remove(new Identity(kind, key));
    }

    public void retain(Kind kind, Predicate<ObjectKey> stillExists) {
        reasons.keySet().removeIf(object -> object.kind() == kind && !stillExists.test(object.key()));
    }

    public int count() {
        return reasons.size();
    }

    public List<UnreadableObject> some() {
        return reasons.entrySet().stream()
                .limit(MAX_SHOWN)
                .map(entry -> new UnreadableObject(
                        entry.getKey().kind(), entry.getKey().key().toString(), entry.getValue()))
                .toList();
    }
}
