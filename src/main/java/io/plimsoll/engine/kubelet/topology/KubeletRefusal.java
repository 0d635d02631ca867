package io.plimsoll.engine.kubelet.topology;

import io.plimsoll.model.pod.Pod;
import java.util.List;

/**
 * Why a kubelet refuses pods that the scheduler has bound to its node.
 *
 * @param replicas how many pods of one workload it refuses. The other fields are about the first
 * @param reason what becomes the pod's {@code status.reason}
 * @param message the kubelet's own words
 */
public record KubeletRefusal(String node, int replicas, String reason, String message, String explanation, String fix) {
    static final String TOPOLOGY_AFFINITY = "TopologyAffinityError";
    static final String SMT_ALIGNMENT = "SMTAlignmentError";
    static final String UNEXPECTED = "UnexpectedAdmissionError";

    private static final List<String> MANAGERS_CAUSES = List.of("[memorymanager]", "not enough cpus available");

    /** Whether a kubelet's Topology Manager, CPU Manager or Memory Manager has refused this pod. */
    public static boolean hasStopped(Pod pod) {
        if (pod.status().phase() != Pod.Phase.Failed) {
            return false;
        }
        return switch (pod.status().report().reason()) {
            case TOPOLOGY_AFFINITY, SMT_ALIGNMENT -> true;
            case UNEXPECTED ->
                MANAGERS_CAUSES.stream().anyMatch(pod.status().report().message()::contains);
            default -> false;
        };
    }

    /** For a pod of which {@link #hasStopped} is true, if nothing more is known. */
    public static String generalFixFor(Pod pod) {
        return pod.status().report().reason().equals(SMT_ALIGNMENT) ? Refusals.USE_FULL_CORES : Refusals.MAKE_IT_FIT;
    }

    public KubeletRefusal plus(KubeletRefusal later) {
        return new KubeletRefusal(node, replicas + later.replicas, reason, message, explanation, fix);
    }

    /** Keeps the scheduler's answer apart from the kubelet's. */
    public String inSentences() {
        return "The scheduler would choose %s, and its kubelet would refuse %s with %s: %s. %s"
                .formatted(node, replicas == 1 ? "the pod" : replicas + " of the pods", reason, message, explanation);
    }
}
