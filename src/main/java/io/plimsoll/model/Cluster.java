package io.plimsoll.model;

import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/**
 * A cluster at one moment. Each change returns a new value that shares nearly everything with the old one, so a
 * change costs O(log n) and a reader needs no lock.
 *
 * <p>Pods and Leases are filed by node name, apart from the nodes, because their watches deliver in any order.
 *
 * @param namespaces the labels of each namespace
 */
public record Cluster(
        PSortedMap<String, Node> nodes,
        PSortedMap<ObjectKey, Pod> pods,
        PMap<String, Occupancy> occupancies,
        PMap<String, Heartbeat> heartbeats,
        PMap<String, KubeletReading> kubelets,
        PMap<String, Map<String, String>> namespaces) {
    public static final Cluster EMPTY = new Cluster(
            TreePMap.empty(),
            TreePMap.empty(),
            HashTreePMap.empty(),
            HashTreePMap.empty(),
            HashTreePMap.empty(),
            HashTreePMap.empty());

    public Optional<NodeState> node(String name) {
        return Optional.ofNullable(nodes.get(name)).map(this::stateOf);
    }

    /** In name order. */
    public Stream<NodeState> nodeStates() {
        return nodes.values().stream().map(this::stateOf);
    }

    public NodeState stateOf(Node node) {
        Heartbeat heartbeat = heartbeats.get(node.name());
        return new NodeState(
                node,
                occupancies.getOrDefault(node.name(), Occupancy.EMPTY),
                heartbeat != null && heartbeat.lease().belongsTo(node) ? heartbeat : null,
                kubelets.getOrDefault(node.name(), KubeletReading.NONE));
    }

    public Cluster withNode(Node node, Instant now) {
        Node previous = nodes.get(node.name());
        boolean isNew = previous == null || !previous.uid().equals(node.uid());
        Cluster next = new Cluster(
                nodes.plus(node.name(), node),
                pods,
                occupancies,
                heartbeats,
                isNew ? kubelets.minus(node.name()) : kubelets,
                namespaces);
        Heartbeat heartbeat = heartbeats.get(node.name());
        if (heartbeat == null) {
            return next;
        }
        if (previous == null || isNew) {
            return next.withHeartbeat(heartbeat.at(now, Heartbeat.State.FOUND));
        }
        // The controller takes a posted status as a sign of life, just like a renewed Lease.
        boolean posted = !previous.statusPostedAt().equals(node.statusPostedAt());
        return posted ? next.withHeartbeat(heartbeat.at(now, Heartbeat.State.BEATING)) : next;
    }

    public Cluster withoutNode(String name) {
        return new Cluster(nodes.minus(name), pods, occupancies, heartbeats, kubelets.minus(name), namespaces);
    }

    public Cluster withPod(Pod pod) {
        if (pod.equals(pods.get(pod.key()))) {
            return this;
        }
        // After a missed deletion, the same key can be a new pod on another node.
        PMap<String, Occupancy> next = vacate(pod.key());
        if (pod.nodeName() != null) {
            next = next.plus(
                    pod.nodeName(),
                    next.getOrDefault(pod.nodeName(), Occupancy.EMPTY).plus(pod));
        }
        return new Cluster(nodes, pods.plus(pod.key(), pod), next, heartbeats, kubelets, namespaces);
    }

    public Cluster withoutPod(ObjectKey key) {
        return new Cluster(nodes, pods.minus(key), vacate(key), heartbeats, kubelets, namespaces);
    }

    private PMap<String, Occupancy> vacate(ObjectKey key) {
        Pod pod = pods.get(key);
        if (pod == null || pod.nodeName() == null) {
            return occupancies;
        }
        Occupancy rest = Objects.requireNonNull(occupancies.get(pod.nodeName())).minus(pod);
        return rest.pods().isEmpty() ? occupancies.minus(pod.nodeName()) : occupancies.plus(pod.nodeName(), rest);
    }

    /** Only a changed renewal time is a sign of life: a relist or a label edit is not. */
    public Cluster withLease(Lease lease, Instant now) {
        Heartbeat previous = heartbeats.get(lease.nodeName());
        if (previous == null) {
            return withHeartbeat(new Heartbeat(lease, now, Heartbeat.State.FOUND));
        }
        if (Objects.equals(previous.lease().renewTime(), lease.renewTime())) {
            return withHeartbeat(new Heartbeat(lease, previous.seenAt(), previous.state()));
        }
        return withHeartbeat(new Heartbeat(lease, now, Heartbeat.State.BEATING));
    }

    public Cluster withHeartbeat(Heartbeat heartbeat) {
        PMap<String, Heartbeat> next = heartbeats.plus(heartbeat.lease().nodeName(), heartbeat);
        return new Cluster(nodes, pods, occupancies, next, kubelets, namespaces);
    }

    public Cluster withoutLease(String nodeName) {
        return new Cluster(nodes, pods, occupancies, heartbeats.minus(nodeName), kubelets, namespaces);
    }

    public Cluster withKubelet(String nodeName, KubeletReading reading) {
        return new Cluster(nodes, pods, occupancies, heartbeats, kubelets.plus(nodeName, reading), namespaces);
    }

    public Cluster withNamespace(String name, Map<String, String> labels) {
        return new Cluster(nodes, pods, occupancies, heartbeats, kubelets, namespaces.plus(name, labels));
    }

    public Cluster withoutNamespace(String name) {
        return new Cluster(nodes, pods, occupancies, heartbeats, kubelets, namespaces.minus(name));
    }
}
