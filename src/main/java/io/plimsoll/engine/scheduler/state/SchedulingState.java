package io.plimsoll.engine.scheduler.state;

import io.plimsoll.engine.devices.Allocator;
import io.plimsoll.engine.devices.ClaimRelease;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.Update;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.storage.PersistentVolume;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import io.plimsoll.model.workload.PodDisruptionBudget;
import io.plimsoll.model.workload.Service;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;
import org.pcollections.PVector;
import org.pcollections.TreePVector;

/**
 * The cluster as one request changes it. Each change shares its data with the previous cluster, which is never copied.
 */
public final class SchedulingState {
    private final Set<Kind> unknownKinds;
    private final Allocator allocator;
    private final ChangingCluster cluster;
    private final NodeLookup nodes;
    private final PodLookup pods;
    private final NodeLoads loads;
    // No request changes these objects of a state, so its forks share them.
    private final SelectorIndex<Service> services;
    private final SelectorIndex<PodDisruptionBudget> budgets;

    private PMap<String, PVector<Pod>> nominations = HashTreePMap.empty();
    private long answeredAt;
    private Map<Object, Object> answers = new HashMap<>();

    /**
     * Starts with no changes.
     *
     * @param unknownKinds the kinds that could not be read: {@code cluster} has no objects of them, but the real
     *     cluster may
     * @param earlier a snapshot of any cluster; the more similar it is to {@code cluster}, the quicker this is
     */
    public SchedulingState(Cluster cluster, Set<Kind> unknownKinds, NodeSnapshot earlier) {
        this(cluster, unknownKinds, new NodeLookup(earlier.updatedTo(cluster), null), new Allocator());
    }

    private SchedulingState(Cluster start, Set<Kind> unknownKinds, NodeLookup nodes, Allocator allocator) {
        this.unknownKinds = unknownKinds;
        this.allocator = allocator;
        this.nodes = nodes;
        cluster = new ChangingCluster(start);
        pods = new PodLookup(cluster, nodes);
        loads = new NodeLoads(nodes.snapshot(), cluster);
        services = new SelectorIndex<>(start.catalog()::services, Service::pods);
        budgets = new SelectorIndex<>(start.catalog()::disruptionBudgets, PodDisruptionBudget::pods);
        for (Pod pod : start.podIndex().unbound().values()) {
            String node = pod.status().nominatedNodeName();
            if (node != null) {
                nominations = nominations.plus(node, nominatedTo(node).plus(pod));
            }
        }
    }

    private SchedulingState(SchedulingState original) {
        unknownKinds = original.unknownKinds;
        allocator = original.allocator;
        nodes = new NodeLookup(original.nodes);
        cluster = new ChangingCluster(original.cluster());
        pods = new PodLookup(cluster, nodes);
        loads = new NodeLoads(original.loads, cluster);
        services = original.services;
        budgets = original.budgets;
        nominations = original.nominations;
    }

    /** A new state for a cluster with other nodes, which reuses what this one has found out about images. */
    public SchedulingState updatedTo(Cluster other) {
        return new SchedulingState(
                other, unknownKinds, new NodeLookup(nodes.snapshot().updatedTo(other), nodes), allocator);
    }

    /** A copy that can be changed independently. */
    public SchedulingState fork() {
        return new SchedulingState(this);
    }

    /** Runs a trial with one Node deleted, and then undoes all of it, at a cost that does not grow with the cluster. */
    public <T> T without(IndexedNode node, Supplier<T> trial) {
        Cluster before = cluster();
        PMap<String, PVector<Pod>> nominatedBefore = nominations;
        loads.beginTrial();
        cluster.reset(before.withoutNode(node.name()));
        nodes.setLost(node);
        try {
            return trial.get();
        } finally {
            nodes.setLost(null);
            cluster.reset(before);
            nominations = nominatedBefore;
            loads.endTrial();
        }
    }

    /** Replaces a node by one that differs only in its taints and its cordon. Cycles from before must be dropped. */
    public void retaint(Node node) {
        nodes.retaint(node);
        cluster.change(before -> before.withNode(node, Instant.EPOCH));
    }

    /** It indexes the pods that were placed, so code that runs for each pod uses {@link #clusterExceptPods} if it can. */
    public Cluster cluster() {
        return cluster.whole();
    }

    /** For a reader that looks at no pod: it may lack those that were placed. */
    public Cluster clusterExceptPods() {
        return cluster.exceptPods();
    }

    public Catalog catalog() {
        return clusterExceptPods().catalog();
    }

    public NodeLookup nodeLookup() {
        return nodes;
    }

    public PodLookup podLookup() {
        return pods;
    }

    public NodeLoads loads() {
        return loads;
    }

    public Allocator allocator() {
        return allocator;
    }

    public boolean knows(Kind kind) {
        return !unknownKinds.contains(kind);
    }

    /** In name order. */
    public List<IndexedNode> nodes() {
        return nodes.all();
    }

    /** Greater than every node's index, so it is the length for per-node arrays. */
    public int size() {
        return nodes.snapshot().nodes().size();
    }

    public Optional<IndexedNode> node(@Nullable String name) {
        return Optional.ofNullable(nodes.named(name));
    }

    public @Nullable Pod pod(ObjectKey key) {
        return cluster.pod(key);
    }

    List<Service> servicesOf(Pod pod) {
        return services.selecting(pod);
    }

    public List<PodDisruptionBudget> disruptionBudgetsOf(Pod pod) {
        return budgets.selecting(pod);
    }

    /** Finds an answer once, and keeps it until a pod, a node or another object of this state changes. */
    public <T> T untilChanged(Object question, Class<T> type, Supplier<T> find) {
        if (answeredAt != cluster.version()) {
            answers = new HashMap<>();
            answeredAt = cluster.version();
        }
        Object answer = answers.get(question);
        if (answer == null) {
            answer = find.get();
            answers.put(question, answer);
        }
        return type.cast(answer);
    }

    public boolean hasNominations() {
        return !nominations.isEmpty();
    }

    /** The Pending pods that have preempted pods on this node, and wait for them to stop. */
    public List<Pod> nominatedTo(IndexedNode node) {
        return hasNominations() ? nominatedTo(node.name()) : List.of();
    }

    private PVector<Pod> nominatedTo(String node) {
        return nominations.getOrDefault(node, TreePVector.empty());
    }

    public void place(Pod pod, IndexedNode node) {
        unbind(pod.key());
        Pod bound = pod.boundTo(node.name());
        cluster.add(bound);
        loads.add(bound, node);
    }

    /** Deletes a pod, which frees its devices. */
    public void remove(ObjectKey key) {
        unbind(key);
        releaseClaimsOf(key);
    }

    public void releaseClaimsOf(ObjectKey pod) {
        cluster.reset(ClaimRelease.afterDeleting(pod, cluster()));
    }

    private void unbind(ObjectKey key) {
        Pod pod = pod(key);
        if (pod != null) {
            cluster.change(before -> before.withoutPod(key));
            node(pod.nodeName()).ifPresent(loads::refresh);
            String nominated = pod.status().nominatedNodeName();
            if (nominated != null) {
                nominations = nominations.plus(nominated, nominatedTo(nominated).minus(pod));
            }
        }
    }

    /** For a change that affects no node, pod, Service or PodDisruptionBudget. */
    public void apply(Update update) {
        cluster.change(before -> update.applyTo(before, Instant.EPOCH));
    }

    public void put(ResourceClaim claim) {
        put(Kind.ResourceClaim, claim.key(), claim);
    }

    public void put(PersistentVolumeClaim claim) {
        put(Kind.PersistentVolumeClaim, claim.key(), claim);
    }

    public void bind(PersistentVolumeClaim claim, PersistentVolume volume) {
        put(claim.boundTo(volume));
        put(Kind.PersistentVolume, ObjectKey.clusterScoped(volume.name()), volume.takenBy(claim));
    }

    private void put(Kind kind, ObjectKey key, Catalog.Entry entry) {
        cluster.change(before -> before.with(kind, key, entry));
    }
}
