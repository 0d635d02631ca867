package io.plimsoll.engine.scheduler.state;

import io.plimsoll.engine.devices.Allocator;
import io.plimsoll.engine.devices.ClaimRelease;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Selector;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.LabelGroup;
import io.plimsoll.model.cluster.Occupancy;
import io.plimsoll.model.cluster.PodIndex;
import io.plimsoll.model.cluster.Update;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Constraints.PodTerm;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.storage.PersistentVolume;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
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
    private static final int MAX_RETAINTED = 16;

    /** The filters and the scorers of one pod look for the same pods, one after the other. */
    private record Found(Cluster cluster, Object question, List<Pod> pods) {
        @SuppressWarnings("ReferenceEquality") // Comparing them would take longer than the search.
        boolean answers(Object other, Cluster now) {
            return cluster == now && question == other;
        }
    }

    private final NodeSnapshot snapshot;
    private final NodeIndexes indexes;
    private final Set<Kind> unknownKinds;
    private final Allocator allocator;
    private final Occupancy[] occupancies;
    private final Map<String, ResourceByNode> amounts = new HashMap<>();
    private final BitSet changed = new BitSet();
    private PMap<String, PVector<Pod>> nominations = HashTreePMap.empty();
    private PMap<Integer, IndexedNode> retainted = HashTreePMap.empty();
    private Cluster cluster;
    private @Nullable IndexedNode lost;
    private int searchFrom;
    private @Nullable Cluster answeredOn;
    private Map<Object, Object> answers = new HashMap<>();
    private @Nullable Found lastWithTerms;

    /**
     * Starts with no changes.
     *
     * @param unknownKinds the kinds that could not be read: {@code cluster} has no objects of them, but the real
     *     cluster may
     * @param earlier a snapshot of any cluster; the more similar it is to {@code cluster}, the quicker this is
     */
    public SchedulingState(Cluster cluster, Set<Kind> unknownKinds, NodeSnapshot earlier) {
        this(cluster, unknownKinds, earlier, null, new Allocator());
    }

    private SchedulingState(
            Cluster cluster,
            Set<Kind> unknownKinds,
            NodeSnapshot earlier,
            @Nullable NodeIndexes earlierIndexes,
            Allocator allocator) {
        this.allocator = allocator;
        this.cluster = cluster;
        this.unknownKinds = unknownKinds;
        snapshot = earlier.updatedTo(cluster);
        indexes = new NodeIndexes(snapshot, earlierIndexes);
        occupancies = snapshot.occupancies();
        for (Pod pod : cluster.podIndex().unbound().values()) {
            String node = pod.status().nominatedNodeName();
            if (node != null) {
                nominations = nominations.plus(node, nominatedTo(node).plus(pod));
            }
        }
    }

    private SchedulingState(SchedulingState original) {
        snapshot = original.snapshot;
        indexes = original.indexes;
        allocator = original.allocator;
        unknownKinds = original.unknownKinds;
        occupancies = original.occupancies.clone();
        nominations = original.nominations;
        cluster = original.cluster;
        lost = original.lost;
        retainted = original.retainted;
    }

    /** A new state for a cluster with other nodes, which reuses what this one has found out about images. */
    public SchedulingState updatedTo(Cluster other) {
        return new SchedulingState(other, unknownKinds, snapshot, indexes, allocator);
    }

    /** A copy that can be changed independently. */
    public SchedulingState fork() {
        return new SchedulingState(this);
    }

    /** Runs a trial with one Node deleted, and then undoes all of it, at a cost that does not grow with the cluster. */
    public <T> T without(IndexedNode node, Supplier<T> trial) {
        Cluster before = cluster;
        PMap<String, PVector<Pod>> nominatedBefore = nominations;
        changed.clear();

        cluster = cluster.withoutNode(node.name());
        lost = node;
        try {
            return trial.get();
        } finally {
            lost = null;
            cluster = before;
            nominations = nominatedBefore;
            changed.stream().forEach(index -> refresh(snapshot.nodes().get(index)));
        }
    }

    /** Each such node makes {@link #select} slower. Past a few, a new state is quicker. */
    public boolean canRetaint(int nodes) {
        return retainted.size() + nodes <= MAX_RETAINTED;
    }

    /** Replaces a node by one that differs only in its taints and its cordon. Cycles from before must be dropped. */
    public void retaint(Node node) {
        int index = node(node.name()).orElseThrow().index();
        retainted = retainted.plus(index, new IndexedNode(index, node));
        cluster = cluster.withNode(node, Instant.EPOCH);
    }

    private IndexedNode current(IndexedNode node) {
        return retainted.isEmpty() ? node : retainted.getOrDefault(node.index(), node);
    }

    public Cluster cluster() {
        return cluster;
    }

    public Catalog catalog() {
        return cluster.catalog();
    }

    public Allocator allocator() {
        return allocator;
    }

    public boolean knows(Kind kind) {
        return !unknownKinds.contains(kind);
    }

    /** In name order. */
    public List<IndexedNode> nodes() {
        return lost == null && retainted.isEmpty()
                ? snapshot.nodes()
                : snapshot.nodes().stream()
                        .filter(this::exists)
                        .map(this::current)
                        .toList();
    }

    /** Greater than every node's index, so it is the length for per-node arrays. */
    public int size() {
        return snapshot.nodes().size();
    }

    /**
     * The first {@code wanted} nodes that pass the test. Each search begins where the last one ended, so that all nodes
     * get their turn.
     */
    public List<IndexedNode> search(int wanted, Predicate<IndexedNode> test) {
        List<IndexedNode> order = indexes.searchOrder();
        List<IndexedNode> found = new ArrayList<>(Math.min(wanted, order.size()));
        for (int left = order.size(); left > 0 && found.size() < wanted; left--) {
            IndexedNode node = order.get(searchFrom);
            searchFrom = searchFrom + 1 == order.size() ? 0 : searchFrom + 1;
            if (exists(node) && test.test(node)) {
                found.add(current(node));
            }
        }
        return found;
    }

    /**
     * The result is cached by {@code criteria}, so equal criteria must mean the same test. The test may read only the
     * node.
     */
    public NodeSet select(List<?> criteria, Predicate<IndexedNode> test) {
        NodeSet nodes = indexes.select(criteria, test);
        return retainted.isEmpty() ? nodes : nodes.retested(retainted.values(), test);
    }

    int domainsOf(NodeSet nodeSet, Topology topology) {
        return nodeSet.domainsIn(topology, lost);
    }

    public ImageLocations locationsOf(String image) {
        return indexes.images().of(image);
    }

    /** The fraction of the nodes that have the image. */
    public double spreadOf(ImageLocations image) {
        return (double) image.countWithout(lost) / (size() - (lost == null ? 0 : 1));
    }

    public ResourceByNode amounts(String resource) {
        return amounts.computeIfAbsent(resource, name -> snapshot.amounts(name, occupancies));
    }

    private boolean exists(IndexedNode node) {
        return lost == null || lost.index() != node.index();
    }

    public Optional<IndexedNode> node(@Nullable String name) {
        return Optional.ofNullable(snapshot.node(name)).filter(this::exists).map(this::current);
    }

    public Occupancy occupancy(IndexedNode node) {
        return occupancies[node.index()];
    }

    /** The lowest limit that one of the node's CSI drivers has, or {@link Integer#MAX_VALUE}. */
    public int lowestAttachLimit(IndexedNode node) {
        return indexes.lowestAttachLimit(node, catalog());
    }

    /** Finds an answer once, and keeps it until a pod, a node or another object of this state changes. */
    @SuppressWarnings("ReferenceEquality") // Every change makes a new cluster.
    public <T> T untilChanged(Object question, Class<T> type, Supplier<T> find) {
        if (answeredOn != cluster) {
            answers = new HashMap<>();
            answeredOn = cluster;
        }
        Object answer = answers.get(question);
        if (answer == null) {
            answer = find.get();
            answers.put(question, answer);
        }
        return type.cast(answer);
    }

    public Topology topology(String key) {
        return indexes.topology(key);
    }

    /** The Pending pods that have preempted pods on this node, and wait for them to stop. */
    public List<Pod> nominatedTo(IndexedNode node) {
        return nominations.isEmpty() ? List.of() : nominatedTo(node.name());
    }

    private PVector<Pod> nominatedTo(String node) {
        return nominations.getOrDefault(node, TreePVector.empty());
    }

    public void place(Pod pod, IndexedNode node) {
        unbind(pod.key());
        cluster = cluster.withPod(pod.boundTo(node.name()));
        refresh(node);
    }

    /** Deletes a pod, which frees its devices. */
    public void remove(ObjectKey key) {
        unbind(key);
        releaseClaimsOf(key);
    }

    public void releaseClaimsOf(ObjectKey pod) {
        cluster = ClaimRelease.afterDeleting(pod, cluster);
    }

    private void unbind(ObjectKey key) {
        Pod pod = cluster.pods().get(key);
        if (pod != null) {
            cluster = cluster.withoutPod(key);
            node(pod.nodeName()).ifPresent(this::refresh);
            String nominated = pod.status().nominatedNodeName();
            if (nominated != null) {
                nominations = nominations.plus(nominated, nominatedTo(nominated).minus(pod));
            }
        }
    }

    /** For a change that affects neither nodes nor pods. */
    public void apply(Update update) {
        cluster = update.applyTo(cluster, Instant.EPOCH);
    }

    public void put(ResourceClaim claim) {
        cluster = cluster.with(Kind.ResourceClaim, claim.key(), claim);
    }

    public void put(PersistentVolumeClaim claim) {
        cluster = cluster.with(Kind.PersistentVolumeClaim, claim.key(), claim);
    }

    public void bind(PersistentVolumeClaim claim, PersistentVolume volume) {
        put(claim.boundTo(volume));
        cluster = cluster.with(Kind.PersistentVolume, ObjectKey.clusterScoped(volume.name()), volume.takenBy(claim));
    }

    private void refresh(IndexedNode node) {
        Occupancy occupancy = cluster.occupancyOf(node.name());
        occupancies[node.index()] = occupancy;
        amounts.values().forEach(resource -> resource.update(node, occupancy));
        changed.set(node.index());
    }

    /** Visits the unfinished pods that a selector matches in the wanted namespaces. */
    public void forEach(
            @Nullable Selector selector, Predicate<String> namespaces, BiConsumer<Pod, IndexedNode> visitor) {
        if (selector != null) {
            cluster.podIndex().forEachMatching(selector, namespaces, pod -> visit(pod, visitor));
        }
    }

    /** Visits the pods that a term of {@code owner} matches. */
    public void forEach(PodTerm term, Pod owner, BiConsumer<Pod, IndexedNode> visitor) {
        forEach(term.pods(), namespace -> cluster.termReaches(term, owner.key().namespace(), namespace), visitor);
    }

    /** Visits the pods that have an affinity or anti-affinity term which matches {@code target}. */
    public void forEachWithTermsFor(Pod target, BiConsumer<Pod, IndexedNode> visitor) {
        if (lastWithTerms == null || !lastWithTerms.answers(target, cluster)) {
            lastWithTerms = new Found(cluster, target, withTermsFor(target));
        }
        lastWithTerms.pods().forEach(pod -> visit(pod, visitor));
    }

    private List<Pod> withTermsFor(Pod target) {
        List<Pod> pods = new ArrayList<>();
        PodIndex index = cluster.podIndex();
        for (LabelGroup group : index.mayHaveTermsFor(target.labels())) {
            if (anyTermMatches(group.affinity(), group.namespace(), target)
                    || anyTermMatches(group.antiAffinity(), group.namespace(), target)) {
                index.members(group).forEach(pods::add);
            }
        }
        return pods;
    }

    private boolean anyTermMatches(Constraints.PodAffinity affinity, String ownNamespace, Pod target) {
        return !affinity.isEmpty() && affinity.terms().anyMatch(term -> matches(term, ownNamespace, target));
    }

    public boolean matches(PodTerm term, Pod owner, Pod target) {
        return matches(term, owner.key().namespace(), target);
    }

    private boolean matches(PodTerm term, String ownNamespace, Pod target) {
        return term.pods() != null
                && cluster.termReaches(term, ownNamespace, target.key().namespace())
                && term.pods().matches(target.labels());
    }

    /** A pod may be bound to a node that is gone. */
    private void visit(Pod pod, BiConsumer<Pod, IndexedNode> visitor) {
        IndexedNode node = snapshot.node(pod.nodeName());
        if (node != null && exists(node)) {
            visitor.accept(pod, node);
        }
    }
}
