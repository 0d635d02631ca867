package io.plimsoll.analysis.diagnosis;

import io.plimsoll.engine.kubelet.topology.KubeletRefusal;
import io.plimsoll.engine.kubelet.topology.NumaAdmission;
import io.plimsoll.engine.kubelet.topology.NumaVerdict;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.KubeletDeclarations;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.node.NodeResourceTopology;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.quantity.ResourceNames;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Explains a pod that a kubelet's Topology Manager, CPU Manager or Memory Manager has refused. */
record AlignmentCauses(Pod pod, Cluster cluster, boolean isInList) {
    /** Asking the kubelet again visits every pod on the node, and thousands of refused ones can pile up there. */
    private static final int MAX_PODS_FOR_LISTS = 500;

    Cause cause() {
        String again = pod.owner() == null
                ? "The scheduler does not know how a kubelet aligns CPUs, memory and devices."
                : "The scheduler does not know how a kubelet aligns CPUs, memory and devices, so it may send each replacement to the same node.";
        Optional<NodeState> node = Optional.ofNullable(pod.nodeName()).flatMap(cluster::node);
        NumaVerdict now = node.filter(state -> !isInList || state.pods().size() <= MAX_PODS_FOR_LISTS)
                .map(state ->
                        new NumaAdmission(cluster, KubeletDeclarations.NONE).verdictOn(pod, state.name(), cluster))
                .orElse(NumaVerdict.ADMITTED);
        KubeletRefusal refusal = now.refusal();
        Cause cause = refusal == null
                ? Cause.of(again, KubeletRefusal.generalFixFor(pod))
                : Cause.of(
                        "That kubelet would refuse it again now. " + refusal.explanation() + " " + again,
                        refusal.fix());
        return cause.shownBy(node.stream().flatMap(this::zonesOf).toList());
    }

    private Stream<String> zonesOf(NodeState node) {
        return NodeResourceTopology.of(node.name(), cluster.catalog()).stream()
                .flatMap(topology -> topology.zones().stream())
                .map(zone -> zone.allocatable().names().stream()
                        .map(resource -> "%s %s of %s"
                                .formatted(
                                        resource,
                                        ResourceNames.describe(
                                                resource, zone.available().quantity(resource)),
                                        ResourceNames.describe(
                                                resource, zone.allocatable().quantity(resource))))
                        .collect(Collectors.joining(", ", "Free on NUMA node " + zone.name() + ": ", "")));
    }
}
