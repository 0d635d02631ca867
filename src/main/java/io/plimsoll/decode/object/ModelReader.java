package io.plimsoll.decode.object;

import static io.plimsoll.decode.object.Interner.shared;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.decode.document.Field;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.Namespace;
import io.plimsoll.model.cluster.Update;
import io.plimsoll.model.node.Lease;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Converts a Kubernetes object into the model. Watches and files both use it. */
public final class ModelReader {
    public static final String DEFAULT_NAMESPACE = "default";

    private ModelReader() {}

    /** Empty for what the model does not hold, such as a custom resource named Node or a leader election Lease. */
    public static Optional<Kind> kindOf(Field object) {
        String name = object.get("kind").text();
        return Stream.of(Kind.values())
                .filter(kind -> kind.name().equals(name) && isInGroupOf(kind.apiVersion(), object))
                .filter(kind -> isWatched(kind, object))
                .findFirst();
    }

    private static boolean isWatched(Kind kind, Field object) {
        JsonNode metadata = object.content().path("metadata");
        return kind.onlyNamespace()
                        .map(metadata.path("namespace").asText()::equals)
                        .orElse(true)
                && kind.onlyName().map(metadata.path("name").asText()::equals).orElse(true);
    }

    /** An object without an apiVersion is assumed to be in the group. */
    static boolean isInGroupOf(String apiVersion, Field object) {
        return Kind.groupOf(object.get("apiVersion").textOr(apiVersion)).equals(Kind.groupOf(apiVersion));
    }

    public static boolean hasController(Field object) {
        return PodReader.controller(object.get("metadata")) != null;
    }

    public static ObjectKey keyOf(Kind kind, Field object) {
        return keyOf(kind, object, DEFAULT_NAMESPACE);
    }

    static ObjectKey keyOf(Kind kind, Field object, String defaultNamespace) {
        Field metadata = object.get("metadata");
        String name = metadata.get("name").text();
        if (name.isEmpty()) {
            throw metadata.get("name").invalid("is empty");
        }
        return kind.isNamespaced()
                ? new ObjectKey(shared(metadata.get("namespace").textOr(defaultNamespace)), name)
                : ObjectKey.clusterScoped(name);
    }

    public static Update of(Kind kind, Field object) {
        return of(kind, keyOf(kind, object), object);
    }

    /** A reader for a series of objects, which reuses what consecutive pods have in common. It is not thread-safe. */
    public static BiFunction<ObjectKey, Field, Update> ofMany(Kind kind) {
        PodTemplateCache templates = new PodTemplateCache();
        return (key, object) -> of(kind, key, object, templates);
    }

    static Update of(Kind kind, ObjectKey key, Field object) {
        return of(kind, key, object, new PodTemplateCache());
    }

    private static Update of(Kind kind, ObjectKey key, Field object, PodTemplateCache templates) {
        // A rule that is being deleted counts as gone: if its controller was uninstalled, its finalizer is never
        // removed.
        if (kind == Kind.NodeReadinessRule
                && object.get("metadata").get("deletionTimestamp").isPresent()) {
            return kind.removal(key);
        }
        return switch (kind) {
            case Node -> {
                Node node = NodeReader.read(shared(key.name()), object);
                yield new Update(kind, key, (cluster, now) -> cluster.withNode(node, now));
            }
            case Pod -> {
                Pod pod = PodReader.read(key, object, object.get("status"), templates);
                yield new Update(
                        kind,
                        key,
                        (cluster, now) -> cluster.withPod(cluster.pods().sharingWithNeighbour(pod)));
            }
            case Lease -> {
                Lease lease = lease(shared(key.name()), object);
                yield new Update(kind, key, (cluster, now) -> cluster.withLease(lease, now));
            }
            case Namespace -> {
                Namespace namespace = NamespaceReader.read(object);
                yield new Update(kind, key, (cluster, now) -> cluster.withNamespace(shared(key.name()), namespace));
            }
            default -> {
                Catalog.Entry entry = CatalogReader.read(kind, key, object);
                yield new Update(kind, key, (cluster, now) -> cluster.with(kind, key, entry));
            }
        };
    }

    public static Pod pod(Field object) {
        return PodReader.read(keyOf(Kind.Pod, object), object);
    }

    public static Lease lease(String nodeName, Field object) {
        String ownerUid = object.get("metadata").get("ownerReferences").elements().stream()
                .filter(owner -> owner.get("kind").textOr("").equals("Node"))
                .map(owner -> owner.get("uid").textOr(""))
                .findFirst()
                .orElse("");
        return new Lease(nodeName, ownerUid, object.get("spec").get("renewTime").timeOrNull());
    }
}
