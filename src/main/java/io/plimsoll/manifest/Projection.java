package io.plimsoll.manifest;

import io.plimsoll.model.Kind;
import io.plimsoll.model.Lease;
import io.plimsoll.model.Node;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Pod;
import io.plimsoll.model.Update;
import java.util.Map;
import java.util.Optional;

/** The one way from a Kubernetes object into the model, whether it comes from a watch or from a file. */
public final class Projection {
    private Projection() {}

    /** Empty for what the model does not hold, such as a custom resource named Node or a leader's Lease. */
    public static Optional<Kind> kindOf(Field object) {
        String apiVersion = object.get("apiVersion").textOr("");
        String group = apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/')));
        return switch (group + "/" + object.get("kind").text()) {
            case "/Node" -> Optional.of(Kind.Node);
            case "/Pod" -> Optional.of(Kind.Pod);
            case "/Namespace" -> Optional.of(Kind.Namespace);
            case "/Lease", "coordination.k8s.io/Lease" ->
                Optional.of(Kind.Lease)
                        .filter(kind -> keyOf(kind, object).namespace().equals(Lease.NAMESPACE));
            default -> Optional.empty();
        };
    }

    public static ObjectKey keyOf(Kind kind, Field object) {
        Field metadata = object.get("metadata");
        String name = metadata.get("name").text();
        if (name.isEmpty()) {
            throw metadata.get("name").invalid("is empty");
        }
        return switch (kind) {
            case Node, Namespace -> ObjectKey.clusterScoped(Interner.shared(name));
            case Pod, Lease -> new ObjectKey(PodReader.namespaceOf(metadata), name);
        };
    }

    public static Update of(Kind kind, Field object) {
        ObjectKey key = keyOf(kind, object);
        return switch (kind) {
            case Node -> {
                Node node = NodeReader.read(key.name(), object);
                yield new Update(kind, key, (cluster, now) -> cluster.withNode(node, now));
            }
            case Pod -> {
                Pod pod = PodReader.read(key, object);
                yield new Update(kind, key, (cluster, now) -> cluster.withPod(pod));
            }
            case Lease -> {
                Lease lease = lease(key.name(), object);
                yield new Update(kind, key, (cluster, now) -> cluster.withLease(lease, now));
            }
            case Namespace -> {
                Map<String, String> labels =
                        Values.labels(object.get("metadata").get("labels"));
                yield new Update(kind, key, (cluster, now) -> cluster.withNamespace(key.name(), labels));
            }
        };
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
