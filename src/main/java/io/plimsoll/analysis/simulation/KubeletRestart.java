package io.plimsoll.analysis.simulation;

import io.plimsoll.engine.devices.ClaimRelease;
import io.plimsoll.engine.kubelet.allocatable.Allocatable;
import io.plimsoll.engine.kubelet.allocatable.Derivation;
import io.plimsoll.engine.kubelet.swap.ContainerSwap;
import io.plimsoll.engine.kubelet.swap.NodeSwap;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.model.RefusedException;
import io.plimsoll.model.WhatIf;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.node.KnownSettings;
import io.plimsoll.model.node.KubeletSettings;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.quantity.Resources;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Simulates kubelets that restart with new settings, and then run admission on their pods again. */
final class KubeletRestart {

    private final List<Simulation.Reconfigured> reports = new ArrayList<>();
    private final List<DisplacedPod> displacedPods = new ArrayList<>();
    private Cluster cluster;

    KubeletRestart(Placer placer, List<WhatIf.Reconfiguration> changes) {
        cluster = placer.cluster();
        Map<String, KubeletSettings> settings = new TreeMap<>();
        for (WhatIf.Reconfiguration change : changes) {
            placer.limits().check();
            List<NodeState> selected = cluster.nodeStates()
                    .filter(state -> change.nodes().matches(state.node().labels()))
                    .toList();
            if (selected.isEmpty()) {
                throw new RefusedException("reconfigure: no node matches " + change.nodes());
            }
            selected.forEach(state -> settings.put(
                    state.name(),
                    change.change()
                            .apply(Objects.requireNonNullElseGet(
                                    settings.get(state.name()), () -> current(state, placer)))));
        }
        settings.forEach((name, next) -> {
            NodeState state = placer.cluster().node(name).orElseThrow();
            restart(state, current(state, placer), next);
        });
    }

    Cluster cluster() {
        return cluster;
    }

    List<Simulation.Reconfigured> reports() {
        return reports;
    }

    List<DisplacedPod> displacedPods() {
        return displacedPods;
    }

    private static KubeletSettings current(NodeState state, Placer placer) {
        KubeletSettings settings = placer.kubelets().settingsOf(state).settings();
        if (settings == null) {
            throw new RefusedException("reconfigure: the kubelet settings of " + state.name()
                    + " are unknown, so the changes cannot be applied to them."
                    + " Let Plimsoll read /configz, or declare the settings in plimsoll.kubelet.declared.");
        }
        return settings;
    }

    private void restart(NodeState state, KubeletSettings old, KubeletSettings next) {
        Node node = resized(state.node(), old, next);
        cluster = cluster.withNode(node, Instant.EPOCH);
        List<Pod> unfit = unfit(state, node.allocatable());
        for (Pod pod : unfit) {
            cluster = ClaimRelease.afterDeleting(pod.key(), cluster.withoutPod(pod.key()));
            if (!pod.isTiedToItsNode()) {
                displacedPods.add(new DisplacedPod(pod, Simulation.Cause.Rejected));
            }
        }
        Set<List<String>> hadNoSwap = swapOf(state, old)
                .filter(container -> Objects.equals(container.limit(), 0L))
                .map(KubeletRestart::identityOf)
                .collect(Collectors.toSet());
        reports.add(new Simulation.Reconfigured(
                node.name(),
                state.node().allocatable().inBaseUnits(),
                node.allocatable().inBaseUnits(),
                swapOf(cluster.stateOf(node), next)
                        .filter(container ->
                                !Objects.equals(container.limit(), 0L) || !hadNoSwap.contains(identityOf(container)))
                        .toList(),
                unfit.stream().map(pod -> pod.key().toString()).toList()));
    }

    /** Shifts allocatable by the difference between the old and new settings, so that any unexplained gap is kept. */
    private static Node resized(Node node, KubeletSettings old, KubeletSettings next) {
        ResourceList capacity = node.capacity().toResourceList();
        Allocatable before = Allocatable.of(capacity, old);
        Allocatable after = Allocatable.of(capacity, next);
        List<String> refusals = new ArrayList<>(after.refusals());
        if (next.failSwapOn() && !old.failSwapOn() && Objects.requireNonNullElse(NodeSwap.capacityOf(node), 0L) > 0) {
            refusals.add("the node has swap, and failSwapOn is true");
        }
        if (!refusals.isEmpty()) {
            throw new RefusedException(
                    "reconfigure: the kubelet of " + node.name() + " would not start: " + String.join("; ", refusals));
        }
        ResourceList allocatable = node.allocatable().toResourceList();
        for (Map.Entry<String, Derivation> resource : after.resources().entrySet()) {
            Derivation was = before.resources().get(resource.getKey());
            if (was != null && !was.allocatable().equals(resource.getValue().allocatable())) {
                Quantity shifted = allocatable
                        .get(resource.getKey())
                        .plus(resource.getValue().allocatable())
                        .minus(was.allocatable());
                allocatable = allocatable.with(
                        resource.getKey(),
                        resource.getKey().equals(ResourceNames.PODS)
                                ? resource.getValue().allocatable()
                                : shifted.max(Quantity.ZERO));
            }
        }
        return NodeEdits.resized(node, Resources.of(allocatable));
    }

    /**
     * The kubelet admits the oldest pods first. Critical pods are sorted before them, because they preempt other pods
     * if they do not fit.
     */
    private static List<Pod> unfit(NodeState state, Resources allocatable) {
        List<Pod> admissionOrder = state.occupancy()
                .unfinished()
                .filter(pod -> pod.deletedAt() == null)
                .sorted(Comparator.<Pod, Boolean>comparing(pod -> !pod.isCritical())
                        .thenComparing(Pod::createdAt, Comparator.nullsLast(Comparator.naturalOrder())))
                .toList();
        List<Pod> unfit = new ArrayList<>();
        Resources free = allocatable;
        long slots = allocatable.get(ResourceNames.PODS);
        for (Pod pod : admissionOrder) {
            Resources requests = pod.resources().requests();
            Resources left = free.minus(requests);
            boolean fits = left.names().stream()
                    .noneMatch(resource -> requests.get(resource) > 0
                            && left.get(resource) < 0
                            && !ResourceNames.isExtended(resource));
            if (fits && slots > 0) {
                free = left;
                slots--;
            } else {
                unfit.add(pod);
            }
        }
        return unfit;
    }

    private static Stream<ContainerSwap> swapOf(NodeState state, KubeletSettings settings) {
        return NodeSwap.of(state, new KnownSettings(KnownSettings.ConfigSource.declared, settings, List.of()))
                .containers()
                .stream();
    }

    private static List<String> identityOf(ContainerSwap container) {
        return List.of(container.namespace(), container.pod(), container.container());
    }
}
