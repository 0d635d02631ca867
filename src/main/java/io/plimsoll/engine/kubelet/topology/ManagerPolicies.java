package io.plimsoll.engine.kubelet.topology;

import io.plimsoll.model.node.KnownSettings;
import io.plimsoll.model.node.KubeletSettings;
import io.plimsoll.model.node.NodeResourceTopology;
import io.plimsoll.model.quantity.ResourceNames;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The policies of one kubelet's resource managers.
 *
 * @param policy the Topology Manager's
 * @param pinsCpus the CPU Manager's policy is {@code static}
 * @param pinsMemory the Memory Manager's policy is {@code Static}
 * @param settings null if the policies are known only from the NodeResourceTopology
 */
record ManagerPolicies(
        String policy,
        boolean podScope,
        boolean pinsCpus,
        boolean pinsMemory,
        @Nullable KubeletSettings settings) {
    /** The spellings of true that Go accepts. */
    private static final Set<String> TRUE = Set.of("1", "t", "T", "true", "True", "TRUE");

    /** The kubelet's own word counts most, then the exporter's, and then what the operator has declared. */
    static ManagerPolicies of(KnownSettings known, @Nullable NodeResourceTopology exported) {
        KubeletSettings settings = known.settings();
        Optional<KubeletSettings.Topology> stated =
                Optional.ofNullable(settings).map(KubeletSettings::topology);
        Optional<NodeResourceTopology> seen =
                Optional.ofNullable(exported).filter(any -> known.source() != KnownSettings.ConfigSource.kubelet);
        return new ManagerPolicies(
                seen.map(NodeResourceTopology::policy)
                        .or(() -> stated.map(KubeletSettings.Topology::topologyManagerPolicy))
                        .orElse("none"),
                seen.map(NodeResourceTopology::scope)
                        .or(() -> stated.map(KubeletSettings.Topology::topologyManagerScope))
                        .equals(Optional.of("pod")),
                stated.map(topology -> topology.cpuManagerPolicy().equals("static"))
                        .orElse(exported != null && exported.lists(ResourceNames.CPU)),
                stated.map(topology -> topology.memoryManagerPolicy().equals("Static"))
                        .orElse(exported != null && exported.lists(ResourceNames.MEMORY)),
                settings);
    }

    boolean mayRefuse() {
        return requiresAlignment() || pinsMemory || requiresFullCores();
    }

    boolean requiresAlignment() {
        return KubeletSettings.Topology.requiresAlignment(policy);
    }

    boolean requiresSingleZone() {
        return policy.equals("single-numa-node");
    }

    boolean requiresFullCores() {
        return hasCpuOption("full-pcpus-only");
    }

    boolean alignsBySocket() {
        return hasCpuOption("align-by-socket");
    }

    boolean prefersClosestZones() {
        return settings != null
                && TRUE.contains(settings.topology()
                        .topologyManagerPolicyOptions()
                        .getOrDefault("prefer-closest-numa-nodes", ""));
    }

    /** The checks that remain if the NUMA nodes are left out. */
    ManagerPolicies ofCpuManagerAlone() {
        return new ManagerPolicies("none", false, pinsCpus, false, settings);
    }

    private boolean hasCpuOption(String option) {
        return pinsCpus
                && settings != null
                && TRUE.contains(settings.topology().cpuManagerPolicyOptions().getOrDefault(option, ""));
    }
}
