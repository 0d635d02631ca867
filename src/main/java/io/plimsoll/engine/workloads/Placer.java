package io.plimsoll.engine.workloads;

import io.plimsoll.engine.kubelet.topology.NumaAdmission;
import io.plimsoll.engine.kubelet.topology.NumaVerdict;
import io.plimsoll.engine.scheduler.RequestLimits;
import io.plimsoll.engine.scheduler.SchedulerProfiles;
import io.plimsoll.engine.scheduler.SchedulingCycle;
import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.NodeSnapshot;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.KubeletDeclarations;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.Manifests;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Answers whether manifests, or a Pending pod, fit in a cluster.
 *
 * @param unknownKinds the kinds that could not be read: {@code cluster} has no objects of them, but the real cluster
 *     may
 * @param snapshot of this cluster or a similar one, so that a {@link SchedulingState} is quick to create
 * @param numa knows the real cluster, also in a placer for a simulated one
 */
public record Placer(
        Cluster cluster,
        Set<Kind> unknownKinds,
        SchedulerProfiles profiles,
        KubeletDeclarations kubelets,
        RequestLimits limits,
        NodeSnapshot snapshot,
        NumaAdmission numa) {
    static final int MAX_REPLICAS = 20_000;
    /** Higher, because a DaemonSet's pod is checked against only one node. */
    static final int MAX_DAEMON_SET_PODS = 60_000;

    /** With {@code preemptsPlaceholders}, a replica counts as placed if it preempts only pods of negative priority. */
    public record Options(boolean explain, boolean maxReplicas, boolean preemptsPlaceholders) {}

    /** For the real cluster. */
    public Placer(
            Cluster cluster,
            Set<Kind> unknownKinds,
            SchedulerProfiles profiles,
            KubeletDeclarations kubelets,
            RequestLimits limits,
            NodeSnapshot snapshot) {
        this(cluster, unknownKinds, profiles, kubelets, limits, snapshot, new NumaAdmission(cluster, kubelets));
    }

    /** What the node's kubelet says about a pod that the scheduler is about to bind to it. */
    public NumaVerdict kubeletVerdictOn(Pod pod, IndexedNode node, SchedulingState state) {
        if (!numa.mayRefuse(pod, node.name(), state.clusterExceptPods())) {
            return NumaVerdict.ADMITTED;
        }
        NumaVerdict verdict = numa.verdictOn(pod, node.name(), state.cluster());
        return verdict.refusal() != null && pod.nodeName() == null && profiles.mayKnowNuma(pod)
                ? verdict.withOtherScheduler()
                : verdict;
    }

    /** {@code warnings} are about the cluster's data. Warnings about the manifests are added to them. */
    public Placements place(Manifests manifests, Options options, List<String> warnings) {
        return placementsOf(manifests, apply(manifests, options, warnings));
    }

    /** Adds to {@code applied} what the API server would refuse. */
    public Placements placementsOf(Manifests manifests, AppliedManifests applied) {
        return Placements.of(applied, checkApply(manifests), skipped(manifests));
    }

    /** The same request, on another cluster. */
    public Placer on(Cluster other) {
        return new Placer(other, unknownKinds, profiles, kubelets, limits, snapshot, numa);
    }

    public SchedulingState schedulingStateOf(Cluster other) {
        return new SchedulingState(other, unknownKinds, snapshot);
    }

    /** Places the manifests' pods, as if the API server stored every object. */
    public AppliedManifests apply(Manifests manifests, Options options, List<String> warnings) {
        return new ReleasePlacer(this, Release.of(manifests, cluster), options).place(warnings);
    }

    public ApplyResult checkApply(Manifests manifests) {
        return ApplyCheck.of(this, Release.of(manifests, cluster));
    }

    /** The objects for which no pods are placed, including the hooks that this deploy does not run. */
    public List<Manifests.Skipped> skipped(Manifests manifests) {
        return Release.of(manifests, cluster).skipped();
    }

    /** For an existing pod that has no node. The Pending pods ahead of it in the queue are placed first. */
    public WorkloadPlacement place(Pod pending) {
        SchedulingState state = schedulingStateOf(cluster);
        PendingQueue queue = new PendingQueue(state, profiles, limits);
        SchedulingCycle cycle = queue.advanceTo(pending);
        SortedMap<String, Integer> byNode = new TreeMap<>();
        Optional<IndexedNode> chosen = cycle.choose();
        chosen.ifPresent(node -> byNode.put(node.name(), 1));
        NumaVerdict verdict =
                chosen.map(node -> kubeletVerdictOn(pending, node, state)).orElse(NumaVerdict.ADMITTED);
        ReplicaResults results = new ReplicaResults(
                byNode,
                byNode.isEmpty() ? PlacementFailure.in(cycle) : null,
                cycle.verdicts(),
                List.of(),
                0,
                Stream.ofNullable(verdict.refusal()).toList());
        return WorkloadPlacement.of(
                pending,
                results,
                new UncheckedConstraints(state)
                        .ofSpec(pending, profiles)
                        .ofNodes(pending, results, numa)
                        .ofKubelets(Stream.ofNullable(verdict.unchecked()).toList())
                        .ofQueue(pending, queue.placed()));
    }

    public Stream<QueuedPod> queue() {
        return new PendingQueue(schedulingStateOf(cluster), profiles, limits).pods();
    }
}
