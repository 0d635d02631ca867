package io.plimsoll.service.query.node;

import io.plimsoll.engine.kubelet.shutdown.ShutdownGroup;
import io.plimsoll.engine.kubelet.shutdown.ShutdownPeriods;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.node.KubeletSettings;
import io.plimsoll.model.quantity.Quantity;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** A kubelet's settings for a graceful shutdown, and the order in which it would stop the node's pods. */
public record GracefulShutdown(
        BigDecimal gracePeriodSeconds,
        BigDecimal criticalPodsSeconds,
        List<ShutdownStep> byPriority,
        boolean enabled,
        List<ShutdownGroup> order,
        List<String> unchecked) {

    public record ShutdownStep(int priority, long gracePeriodSeconds) {}

    static GracefulShutdown of(NodeState state, KubeletSettings.Shutdown settings) {
        Optional<ShutdownPeriods> periods = ShutdownPeriods.of(settings);
        return new GracefulShutdown(
                Quantity.ofMillis(settings.gracePeriod().toMillis()).value(),
                Quantity.ofMillis(settings.criticalPods().toMillis()).value(),
                new TreeMap<>(settings.secondsByPriority())
                        .entrySet().stream()
                                .map(step -> new ShutdownStep(step.getKey(), step.getValue()))
                                .toList(),
                periods.isPresent(),
                periods.map(found -> ShutdownGroup.on(state, found)).orElse(List.of()),
                periods.isPresent() ? uncheckedOn(state) : List.of());
    }

    private static List<String> uncheckedOn(NodeState state) {
        List<String> unchecked = new ArrayList<>(
                List.of("The operating system or the cloud provider may power the machine off sooner."));
        if (state.occupancy().unfinished().anyMatch(pod -> pod.isStatic() && pod.priority() != 0)) {
            unchecked.add("A static pod counts as priority 0 unless its file sets spec.priority,"
                    + " which its mirror pod does not show.");
        }
        return unchecked;
    }
}
