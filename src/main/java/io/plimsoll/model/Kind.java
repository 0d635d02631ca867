package io.plimsoll.model;

import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of object that a {@link Cluster} holds, under Kubernetes' names. */
public enum Kind {
    Node,
    Pod,
    Lease,
    Namespace;

    public Stream<ObjectKey> keysIn(Cluster cluster) {
        return switch (this) {
            case Node -> cluster.nodes().keySet().stream().map(ObjectKey::clusterScoped);
            case Pod -> cluster.pods().keySet().stream();
            case Lease -> cluster.heartbeats().keySet().stream().map(io.plimsoll.model.Lease::keyFor);
            case Namespace -> cluster.namespaces().keySet().stream().map(ObjectKey::clusterScoped);
        };
    }

    public int countIn(Cluster cluster) {
        return switch (this) {
            case Node -> cluster.nodes().size();
            case Pod -> cluster.pods().size();
            case Lease -> cluster.heartbeats().size();
            case Namespace -> cluster.namespaces().size();
        };
    }

    public Update removal(ObjectKey key) {
        return new Update(this, key, (cluster, now) -> switch (this) {
            case Node -> cluster.withoutNode(key.name());
            case Pod -> cluster.withoutPod(key);
            case Lease -> cluster.withoutLease(key.name());
            case Namespace -> cluster.withoutNamespace(key.name());
        });
    }

    /** The node whose verdict an object bears on. */
    public Optional<String> nodeOf(ObjectKey key, Cluster cluster) {
        return switch (this) {
            case Node, Lease -> Optional.of(key.name());
            case Pod -> Optional.ofNullable(cluster.pods().get(key)).map(pod -> pod.nodeName());
            case Namespace -> Optional.empty();
        };
    }
}
