package io.plimsoll.model.node;

import io.plimsoll.model.quantity.ResourceList;
import java.time.Duration;
import java.util.Map;
import java.util.Set;

/**
 * The settings that a kubelet runs with, once its defaults, its config file and its flags are merged. *
 *
 * @param evictionHard by signal, without the disabled ones
 * @param ignoresEviction the hard eviction thresholds are not subtracted from allocatable
 */
public record KubeletSettings(
        ResourceList kubeReserved,
        ResourceList systemReserved,
        Set<Integer> reservedCpus,
        Map<String, Threshold> evictionHard,
        Map<String, Threshold> evictionSoft,
        boolean ignoresEviction,
        int maxPods,
        int podsPerCore,
        boolean isolatesLocalStorage,
        SwapBehavior swapBehavior,
        boolean failSwapOn,
        Topology topology,
        Shutdown shutdown) {
    public enum SwapBehavior {
        NoSwap,
        LimitedSwap
    }

    public record Topology(
            String topologyManagerPolicy,
            String topologyManagerScope,
            String cpuManagerPolicy,
            String memoryManagerPolicy,
            Map<String, String> topologyManagerPolicyOptions,
            Map<String, String> cpuManagerPolicyOptions) {

        /** Whether the Topology Manager refuses a pod that it cannot align. */
        public boolean requiresAlignment() {
            return requiresAlignment(topologyManagerPolicy);
        }

        public static boolean requiresAlignment(String policy) {
            return policy.equals("restricted") || policy.equals("single-numa-node");
        }
    }

    /**
     * Graceful node shutdown: either the two grace periods, or seconds keyed by the lowest pod priority of each group.
     */
    public record Shutdown(Duration gracePeriod, Duration criticalPods, Map<Integer, Long> secondsByPriority) {}
}
