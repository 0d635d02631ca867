package io.plimsoll.analysis.simulation;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.pod.Lifecycle;
import io.plimsoll.model.pod.Pod;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** Counts each workload's ready replicas during a simulation, and remembers the worst moment. */
final class ReadyReplicas {

    /** Both are relative to the count before the simulation. */
    private record Change(int now, int lowest) {}

    private static final Change NONE = new Change(0, 0);

    private final WorkloadPods pods;
    private PMap<ObjectKey, Change> changes = HashTreePMap.empty();
    private final Map<ObjectKey, Integer> lowestInStep = new LinkedHashMap<>();

    ReadyReplicas(WorkloadPods pods) {
        this.pods = pods;
    }

    ReadyReplicas(ReadyReplicas original) {
        pods = original.pods;
        changes = original.changes;
    }

    /** {@code change} is 1 for a pod that becomes ready, and -1 for one that stops being ready. */
    void count(Pod pod, int change) {
        if (pod.owner() == null) {
            return;
        }
        ObjectKey workload = pods.workloadOf(pod);
        Change before = changes.getOrDefault(workload, NONE);
        int now = before.now() + change;
        changes = changes.plus(workload, new Change(now, Math.min(now, before.lowest())));
        // Nobody waits for an answer from a pod that runs to completion.
        if (change < 0 && pod.lifecycle().restartPolicy() == Lifecycle.RestartPolicy.Always) {
            lowestInStep.merge(workload, now, Math::min);
        }
    }

    void beginStep() {
        lowestInStep.clear();
    }

    /** The workloads that lost their last ready replica in this step. */
    List<Simulation.Outage> outages() {
        return lowestInStep.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .filter(lowest -> readyBefore(lowest.getKey()) + lowest.getValue() <= 0)
                .map(Map.Entry::getKey)
                .map(workload -> new Simulation.Outage(
                        workload.namespace(), workload.name(), pods.of(workload).size()))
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

    private Simulation.WorkloadImpact impactOn(ObjectKey workload) {
        int ready = readyBefore(workload);
        Change change = changes.getOrDefault(workload, NONE);
        return new Simulation.WorkloadImpact(
                workload.namespace(),
                workload.name(),
                pods.of(workload).size(),
                ready,
                ready + change.lowest(),
                ready + change.now());
    }

    private int readyBefore(ObjectKey workload) {
        return (int) pods.of(workload).stream().filter(Pod::isReady).count();
    }
}
