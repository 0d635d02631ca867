package io.plimsoll.analysis.simulation;

import io.plimsoll.analysis.simulation.WorkloadPods.Replicas;
import io.plimsoll.analysis.simulation.WorkloadPods.Workload;
import io.plimsoll.model.packed.Packed;
import io.plimsoll.model.pod.Lifecycle;
import io.plimsoll.model.pod.Pod;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Counts each workload's ready replicas during a simulation, and remembers the worst moment. */
final class ReadyReplicas {
    /** Both are relative to the count before the simulation. */
    private record Change(int now, int lowest) {}

    /** The lifecycle is unpacked only for the few that lose their last ready replica. */
    private record Stopped(Workload workload, Packed<Lifecycle> lifecycle) {}

    private static final Change NONE = new Change(0, 0);

    private final WorkloadPods pods;
    private final ForkableMap<Workload, Change> changes;
    private final Map<Stopped, Integer> lowestInStep = new HashMap<>();

    ReadyReplicas(WorkloadPods pods) {
        this.pods = pods;
        changes = new ForkableMap<>();
    }

    ReadyReplicas(ReadyReplicas original) {
        pods = original.pods;
        changes = original.changes.fork();
    }

    /** {@code change} is 1 for a pod that becomes ready, and -1 for one that stops being ready. */
    void count(Pod pod, int change) {
        if (pod.owner() == null) {
            return;
        }
        Workload workload = pods.workloadOf(pod);
        Change before = changes.getOrDefault(workload, NONE);
        int now = before.now() + change;
        changes.put(workload, new Change(now, Math.min(now, before.lowest())));
        if (change < 0) {
            lowestInStep.merge(new Stopped(workload, pod.packedLifecycle()), now, Math::min);
        }
    }

    void beginStep() {
        lowestInStep.clear();
    }

    /** The workloads that lost their last ready replica in this step. */
    List<Simulation.Outage> outages() {
        return lowestInStep.entrySet().stream()
                .filter(lowest -> pods.replicasOf(lowest.getKey().workload()).ready() + lowest.getValue() <= 0)
                .map(Map.Entry::getKey)
                // Nobody waits for an answer from a pod that runs to completion.
                .filter(stopped -> stopped.lifecycle().unpack().restartPolicy() == Lifecycle.RestartPolicy.Always)
                .map(Stopped::workload)
                .distinct()
                .sorted()
                .map(workload -> new Simulation.Outage(
                        workload.namespace(),
                        workload.name(),
                        pods.replicasOf(workload).all()))
                .toList();
    }

    List<Simulation.WorkloadImpact> impactsOn(Stream<Pod> displaced) {
        return displaced
                .filter(pod -> pod.owner() != null)
                .map(pods::workloadOf)
                .distinct()
                .sorted()
                .map(this::impactOn)
                .toList();
    }

    private Simulation.WorkloadImpact impactOn(Workload workload) {
        Replicas before = pods.replicasOf(workload);
        Change change = changes.getOrDefault(workload, NONE);
        return new Simulation.WorkloadImpact(
                workload.namespace(),
                workload.name(),
                before.all(),
                before.ready(),
                before.ready() + change.lowest(),
                before.ready() + change.now());
    }
}
