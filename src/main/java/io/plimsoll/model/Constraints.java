package io.plimsoll.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a pod's spec says about where and when it may run. The replicas of a workload share one instance. */
public record Constraints(
        String schedulerName,
        Priority priority,
        List<String> gates,
        List<Toleration> tolerations,
        Map<String, String> nodeSelector,
        NodeAffinity nodeAffinity,
        PodAffinity podAffinity,
        PodAffinity podAntiAffinity,
        List<Spread> spread,
        List<String> volumeClaims,
        boolean claimsDevices) {
    public record Priority(String className, int value, boolean preempts) {
        /** The values of the two built-in classes. No other class may reach them. */
        public static final int CLUSTER_CRITICAL = 2_000_000_000;

        public static final int NODE_CRITICAL = CLUSTER_CRITICAL + 1000;
    }

    /**
     * One toleration.
     *
     * @param key empty for every key
     * @param value null for every value
     * @param effect null for every effect
     * @param seconds null for ever
     */
    public record Toleration(
            String key,
            @Nullable String value,
            Taint.@Nullable Effect effect,
            @Nullable Long seconds) {}

    /**
     * Node affinity.
     *
     * @param required alternatives; null where the pod requires nothing, since an empty list matches no node
     */
    public record NodeAffinity(@Nullable List<NodeTerm> required, List<Weighted<NodeTerm>> preferred) {}

    public record NodeTerm(Selector labels, Selector fields) {}

    public record PodAffinity(List<PodTerm> required, List<Weighted<PodTerm>> preferred) {}

    /** A null selector matches nothing, where an empty one matches everything. */
    public record PodTerm(
            @Nullable Selector pods,
            List<String> namespaces,
            @Nullable Selector namespaceSelector,
            String topologyKey) {}

    public record Weighted<T>(int weight, T term) {}

    public record Spread(
            String topologyKey,
            int maxSkew,
            int minDomains,
            boolean required,
            @Nullable Selector pods,
            List<String> matchLabelKeys,
            boolean honoursNodeAffinity,
            boolean honoursTaints) {}
}
