package io.plimsoll.engine.scheduler.state;

import io.plimsoll.model.cluster.Occupancy;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodResources;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the pods of a {@link SchedulingState} take of each node. */
public final class NodeLoads {

    private final NodeSnapshot snapshot;
    private final ChangingCluster cluster;
    private final Occupancy[] occupancies;
    private final Map<String, ResourceByNode> amounts = new HashMap<>();
    private final int[] addedClaims;
    /** By node, the pods that were placed since its occupancy was read. */
    private final Map<Integer, List<Pod>> added = new HashMap<>();

    private final BitSet changed = new BitSet();

    NodeLoads(NodeSnapshot snapshot, ChangingCluster cluster) {
        this.snapshot = snapshot;
        this.cluster = cluster;
        occupancies = snapshot.occupancies();
        addedClaims = new int[occupancies.length];
    }

    NodeLoads(NodeLoads original, ChangingCluster cluster) {
        List.copyOf(original.added.keySet()).forEach(original::read);
        snapshot = original.snapshot;
        this.cluster = cluster;
        occupancies = original.occupancies.clone();
        addedClaims = new int[occupancies.length];
    }

    public ResourceByNode amounts(String resource) {
        ResourceByNode known = amounts.get(resource);
        if (known != null) {
            return known;
        }
        ResourceByNode found = snapshot.amounts(resource, occupancies);
        added.forEach(
                (index, pods) -> pods.forEach(pod -> found.add(snapshot.nodes().get(index), pod.resources())));
        amounts.put(resource, found);
        return found;
    }

    public Occupancy occupancy(IndexedNode node) {
        if (added.containsKey(node.index())) {
            read(node.index());
        }
        return occupancies[node.index()];
    }

    /** The unfinished pods, in no order. It is quicker than {@link #occupancy}, as is {@link #claimsOn}. */
    public Stream<Pod> podsOn(IndexedNode node) {
        return Stream.concat(
                occupancies[node.index()].unfinished(), added.getOrDefault(node.index(), List.of()).stream());
    }

    /** As {@link Occupancy#claims}. */
    public int claimsOn(IndexedNode node) {
        return occupancies[node.index()].claims() + addedClaims[node.index()];
    }

    void add(Pod pod, IndexedNode node) {
        added.computeIfAbsent(node.index(), first -> new ArrayList<>()).add(pod);
        addedClaims[node.index()] += pod.constraints().volumes().claimCount();

        PodResources resources = pod.resources();
        amounts.forEach((name, resource) -> resource.add(node, resources));
        changed.set(node.index());
    }

    /** For a node that has lost a pod. */
    void refresh(IndexedNode node) {
        read(node.index());
        changed.set(node.index());
    }

    void beginTrial() {
        changed.clear();
    }

    /** Call it once the cluster is as it was before the trial. */
    void endTrial() {
        changed.stream().forEach(this::read);
    }

    private void read(int index) {
        IndexedNode node = snapshot.nodes().get(index);
        Occupancy occupancy = cluster.whole().occupancyOf(node.name());
        occupancies[index] = occupancy;
        added.remove(index);
        addedClaims[index] = 0;
        amounts.values().forEach(resource -> resource.update(node, occupancy));
    }
}
