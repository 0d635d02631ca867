package io.plimsoll.model.cluster;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Selector;
import io.plimsoll.model.node.ConfigzResult;
import io.plimsoll.model.node.Heartbeat;
import io.plimsoll.model.node.Lease;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Pod;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/**
 * A cluster at one moment. Each change returns a new value that shares nearly everything with the old one, so a change
 * costs O(log n) and a reader needs no lock.
 *
 * <p>Pods and Leases are stored by node name, separately from the nodes, because their watches deliver in any order.
 *
 */
public record Cluster(
        PSortedMap<String, Node> nodes,
        IndexedPods indexedPods,
        PMap<String, Heartbeat> heartbeats,
        PMap<String, ConfigzResult> kubelets,
        PMap<String, Namespace> namespaces,
        Catalog catalog,
        Platform platform) {
    public static final Cluster EMPTY = new Cluster(
            TreePMap.empty(),
            IndexedPods.EMPTY,
            HashTreePMap.empty(),
            HashTreePMap.empty(),
            HashTreePMap.empty(),
            Catalog.EMPTY,
            Platform.DEFAULT);

    public Pods pods() {
        return indexedPods.pods();
    }

    public PodIndex podIndex() {
        return indexedPods.index();
    }

    public Occupancy occupancyOf(String nodeName) {
        return indexedPods.occupancies().getOrDefault(nodeName, Occupancy.EMPTY);
    }

    /** The names that pods are bound to, whether or not such a Node exists. */
    public Set<String> occupiedNodeNames() {
        return indexedPods.occupancies().keySet();
    }

    public Optional<NodeState> node(String name) {
        return Optional.ofNullable(nodes.get(name)).map(this::stateOf);
    }

    /** A namespace that is not known has no labels. */
    public Namespace namespace(String name) {
        return namespaces.getOrDefault(name, Namespace.UNLABELLED);
    }

    /** In name order. */
    public Stream<NodeState> nodeStates() {
        return nodes.values().stream().map(this::stateOf);
    }

    public NodeState stateOf(Node node) {
        Heartbeat heartbeat = heartbeats.get(node.name());
        return new NodeState(
                node,
                occupancyOf(node.name()),
                heartbeat != null && heartbeat.lease().belongsTo(node) ? heartbeat : null,
                kubelets.getOrDefault(node.name(), ConfigzResult.NONE));
    }

    /**
     * Whether a pod affinity or anti-affinity term of a pod in {@code ownNamespace} applies to the pods in
     * {@code namespace}.
     */
    public boolean termReaches(Constraints.PodTerm term, String ownNamespace, String namespace) {
        Selector selector = term.namespaceSelector();
        if (selector == null && term.namespaces().isEmpty()) {
            return namespace.equals(ownNamespace);
        }
        return term.namespaces().contains(namespace) || (selector != null && selector.matches(labelsOf(namespace)));
    }

    /** The API server labels every namespace with its name, so that label is known even before the namespace exists. */
    private Map<String, String> labelsOf(String namespace) {
        Map<String, String> labels = new HashMap<>(namespace(namespace).labels());
        labels.put("kubernetes.io/metadata.name", namespace);
        return labels;
    }

    public Cluster withNode(Node node, Instant now) {
        Node previous = nodes.get(node.name());
        boolean isNew = previous == null || !previous.uid().equals(node.uid());
        Cluster next = new Cluster(
                nodes.plus(node.name(), node),
                indexedPods,
                heartbeats,
                isNew ? kubelets.minus(node.name()) : kubelets,
                namespaces,
                catalog,
                platform);
        Heartbeat heartbeat = heartbeats.get(node.name());
        if (heartbeat == null) {
            return next;
        }
        if (previous == null || isNew) {
            return next.withHeartbeat(heartbeat.at(now, Heartbeat.State.FOUND));
        }
        // The node lifecycle controller counts a posted status as a heartbeat, just like a renewed Lease.
        boolean posted = !previous.statusPostedAt().equals(node.statusPostedAt());
        return posted ? next.withHeartbeat(heartbeat.at(now, Heartbeat.State.RENEWED)) : next;
    }

    public Cluster withoutNode(String name) {
        return new Cluster(
                nodes.minus(name), indexedPods, heartbeats, kubelets.minus(name), namespaces, catalog, platform);
    }

    public Cluster withPod(Pod pod) {
        Pod previous = pods().get(pod.key());
        return pod.equals(previous) ? this : withIndexedPods(indexedPods.with(pod, previous));
    }

    /**
     * As {@link #withPod} for each. If the cluster has no pods yet, the indexes are built in one go. One by one, the earlier
     * versions of their parts would live long enough to burden the garbage collector.
     */
    public Cluster withPods(List<Pod> all) {
        if (pods().isEmpty()) {
            return withIndexedPods(IndexedPods.of(all));
        }
        Cluster next = this;
        for (Pod pod : all) {
            next = next.withPod(pod);
        }
        return next;
    }

    /** Marks pods as terminating, in one pass over all pods. They must be in this cluster, bound and unfinished. */
    public Cluster withTerminating(List<Pod> running, Instant deadline) {
        return running.isEmpty() ? this : withIndexedPods(indexedPods.terminating(running, deadline));
    }

    public Cluster withoutPod(ObjectKey key) {
        return withIndexedPods(indexedPods.without(key));
    }

    private Cluster withIndexedPods(IndexedPods next) {
        return new Cluster(nodes, next, heartbeats, kubelets, namespaces, catalog, platform);
    }

    /** Only a changed renewal time counts as a heartbeat. A relist or a label edit does not. */
    public Cluster withLease(Lease lease, Instant now) {
        Heartbeat previous = heartbeats.get(lease.nodeName());
        if (previous == null) {
            return withHeartbeat(new Heartbeat(lease, now, Heartbeat.State.FOUND));
        }
        if (Objects.equals(previous.lease().renewTime(), lease.renewTime())) {
            return withHeartbeat(new Heartbeat(lease, previous.seenAt(), previous.state()));
        }
        return withHeartbeat(new Heartbeat(lease, now, Heartbeat.State.RENEWED));
    }

    public Cluster withHeartbeat(Heartbeat heartbeat) {
        PMap<String, Heartbeat> next = heartbeats.plus(heartbeat.lease().nodeName(), heartbeat);
        return new Cluster(nodes, indexedPods, next, kubelets, namespaces, catalog, platform);
    }

    public Cluster withoutLease(String nodeName) {
        return new Cluster(nodes, indexedPods, heartbeats.minus(nodeName), kubelets, namespaces, catalog, platform);
    }

    public Cluster withKubelet(String nodeName, ConfigzResult configz) {
        return new Cluster(
                nodes, indexedPods, heartbeats, kubelets.plus(nodeName, configz), namespaces, catalog, platform);
    }

    public Cluster withNamespace(String name, Namespace namespace) {
        return new Cluster(
                nodes, indexedPods, heartbeats, kubelets, namespaces.plus(name, namespace), catalog, platform);
    }

    public Cluster withoutNamespace(String name) {
        return new Cluster(nodes, indexedPods, heartbeats, kubelets, namespaces.minus(name), catalog, platform);
    }

    public Cluster with(Kind kind, ObjectKey key, Catalog.Entry entry) {
        return withCatalog(catalog.with(kind, key, entry));
    }

    public Cluster withPlatform(Platform other) {
        return other.equals(platform)
                ? this
                : new Cluster(nodes, indexedPods, heartbeats, kubelets, namespaces, catalog, other);
    }

    @SuppressWarnings("ReferenceEquality") // An unchanged catalog is the same object.
    Cluster withCatalog(Catalog next) {
        return next == catalog
                ? this
                : new Cluster(nodes, indexedPods, heartbeats, kubelets, namespaces, next, platform);
    }
}
