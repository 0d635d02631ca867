package io.plimsoll.engine.workloads;

import io.plimsoll.engine.kubelet.topology.KubeletRefusal;
import io.plimsoll.engine.scheduler.NodeVerdict;
import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.model.workload.Workload;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Replaces one workload's old pods with new ones, and retries the replicas that did not fit at first. */
final class PodReplacement {
    private final DesiredWorkload desired;
    private final boolean explain;
    private final BitSet waiting = new BitSet();
    private final SortedMap<String, Integer> byNode = new TreeMap<>();
    private final Map<String, KubeletRefusal> kubeletRefusals = new LinkedHashMap<>();
    private @Nullable PlacementFailure failure;
    private int failedIndex = -1;
    private int placeholders;
    private @Nullable List<NodeVerdict> verdictsOfFirst;
    private @Nullable List<NodeVerdict> verdictsOfFailed;

    private PodReplacement(DesiredWorkload desired, boolean explain) {
        this.desired = desired;
        this.explain = explain;
        waiting.set(0, desired.count());
        desired.keptPods().forEach((index, pod) -> {
            waiting.clear(index);
            byNode.merge(Objects.requireNonNull(pod.nodeName()), 1, Integer::sum);
        });
    }

    /**
     * Brings {@code state} to the point where all workloads are applied. They must be in scheduling order. A workload's
     * old pods are removed only when its turn comes. A replica that does not fit is retried, like a Pending pod, before
     * workloads of lower priority are placed. The results are by {@link Workload#subject()}.
     */
    static Map<String, ReplicaResults> ofAll(
            PlacementState state, List<DesiredWorkload> desiredWorkloads, boolean explain) {
        List<PodReplacement> started = new ArrayList<>();
        for (int next = 0; next < desiredWorkloads.size(); next++) {
            DesiredWorkload desired = desiredWorkloads.get(next);
            PodReplacement replacement = new PodReplacement(desired, explain);
            replacement.begin(state);
            started.add(replacement);
            boolean isLastOfItsRank = next + 1 == desiredWorkloads.size()
                    || DesiredWorkload.SCHEDULING_ORDER.compare(desired, desiredWorkloads.get(next + 1)) != 0;
            if (isLastOfItsRank && next > 0) {
                retryWhileAnyAdvances(state, started);
            }
        }
        return started.stream()
                .collect(Collectors.toMap(each -> each.desired.workload().subject(), PodReplacement::results));
    }

    private static void retryWhileAnyAdvances(PlacementState state, List<PodReplacement> started) {
        boolean advanced = true;
        while (advanced) {
            advanced = false;
            for (PodReplacement each : started) {
                advanced |= !each.waiting.isEmpty() && each.advance(new ReplicaPlacer(state, each.desired));
            }
        }
    }

    private void begin(PlacementState state) {
        desired.oldPods().forEach(state::remove);
        ReplicaPlacer replicaPlacer = new ReplicaPlacer(state, desired);
        verdictsOfFirst =
                explain ? replicaPlacer.verdicts(waiting.isEmpty() ? firstUnused() : waiting.nextSetBit(0)) : null;
        advance(replicaPlacer);
    }

    /** If every replica is running already, the verdicts are for one more. */
    private int firstUnused() {
        return desired.keptPods().size();
    }

    /**
     * Returns whether any replica was placed. The first failure is the one reported, because later pods would change
     * its reason.
     */
    private boolean advance(ReplicaPlacer replicaPlacer) {
        int before = waiting.cardinality();
        for (int index = waiting.nextSetBit(0); index >= 0; index = waiting.nextSetBit(index + 1)) {
            Optional<IndexedNode> node = replicaPlacer.schedule(index);
            if (node.isPresent()) {
                byNode.merge(node.get().name(), 1, Integer::sum);
                replicaPlacer
                        .kubeletRefusal()
                        .ifPresent(refusal -> kubeletRefusals.merge(refusal.node(), refusal, KubeletRefusal::plus));
                waiting.clear(index);
                continue;
            }
            if (index == waiting.nextSetBit(0) && (index != failedIndex || needsOtherPods())) {
                failedIndex = index;
                failure = replicaPlacer.failure(index);
                verdictsOfFailed =
                        explain && (index > 0 || needsOtherPods()) ? replicaPlacer.verdicts(index) : verdictsOfFirst;
            }
            if (!desired.continuesAfterFailure()) {
                break;
            }
        }
        placeholders += replicaPlacer.preemptedPlaceholders();
        return waiting.cardinality() < before;
    }

    /** With required pod affinity, a later pod may have removed the reason of the first failure. */
    private boolean needsOtherPods() {
        return !desired.workload()
                .template()
                .constraints()
                .podAffinity()
                .required()
                .isEmpty();
    }

    private ReplicaResults results() {
        List<Integer> left = waiting.stream().boxed().toList();
        List<KubeletRefusal> refused = List.copyOf(kubeletRefusals.values());
        return left.isEmpty()
                ? new ReplicaResults(byNode, null, verdictsOfFirst, left, placeholders, refused)
                : new ReplicaResults(byNode, failure, verdictsOfFailed, left, placeholders, refused);
    }
}
