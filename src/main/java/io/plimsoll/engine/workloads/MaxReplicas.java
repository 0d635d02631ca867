package io.plimsoll.engine.workloads;

import io.plimsoll.engine.kubelet.topology.KubeletRefusal;
import io.plimsoll.model.workload.WorkloadKind;

/** The most replicas of a workload that fit beside the other manifests, and why one more does not. */
record MaxReplicas(int replicas, String stoppedBy) {
    /** {@code state} must already have every workload placed. It is not changed. */
    static MaxReplicas of(PlacementState state, DesiredWorkload desired, ReplicaResults results) {
        if (!results.kubeletRefusals().isEmpty()) {
            int refused = results.kubeletRefusals().stream()
                    .mapToInt(KubeletRefusal::replicas)
                    .sum();
            return new MaxReplicas(
                    results.placed() - refused, results.kubeletRefusals().get(0).inSentences());
        }
        if (results.failure() != null) {
            return new MaxReplicas(results.placed(), results.failure().message());
        }
        if (desired.workload().kind() == WorkloadKind.DaemonSet) {
            return new MaxReplicas(desired.count(), "A DaemonSet runs one pod on each eligible node.");
        }
        ReplicaPlacer replicaPlacer = new ReplicaPlacer(state.fork(), desired);
        for (int index = desired.count(); index < Placer.MAX_REPLICAS; index++) {
            if (replicaPlacer.place(index).isEmpty()) {
                return new MaxReplicas(index, replicaPlacer.failure(index).message());
            }
        }
        return new MaxReplicas(Placer.MAX_REPLICAS, "Plimsoll stops counting at " + Placer.MAX_REPLICAS + " replicas.");
    }
}
