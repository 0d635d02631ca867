package io.plimsoll.engine.workloads;

import io.plimsoll.engine.kubelet.topology.NumaVerdict;
import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.Workload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Asks the kubelets about one request's replicas, and notes which verdicts were unknown in any of its trials. */
final class KubeletVerdicts {
    private final Placer placer;
    private final Map<String, Set<String>> uncheckedByWorkload = new HashMap<>();

    KubeletVerdicts(Placer placer) {
        this.placer = placer;
    }

    NumaVerdict on(Pod replica, Workload workload, IndexedNode node, SchedulingState state) {
        NumaVerdict verdict = placer.kubeletVerdictOn(replica, node, state);
        if (verdict.unchecked() != null) {
            uncheckedByWorkload
                    .computeIfAbsent(workload.subject(), first -> new TreeSet<>())
                    .add(verdict.unchecked());
        }
        return verdict;
    }

    List<String> uncheckedFor(Workload workload) {
        return List.copyOf(uncheckedByWorkload.getOrDefault(workload.subject(), Set.of()));
    }
}
