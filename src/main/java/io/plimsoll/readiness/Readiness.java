package io.plimsoll.readiness;

import io.plimsoll.model.Node;
import io.plimsoll.model.NodeState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Whether a node can be trusted with pods.
 *
 * @param schedulable false if the node is cordoned or leaving, which says nothing about its health
 */
public record Readiness(Verdict verdict, boolean schedulable, List<Signal> signals) {
    public static Readiness of(NodeState state, ReadinessPolicy policy, Instant now) {
        Node node = state.node();
        Signal scheduling = TaintSignals.scheduling(node);
        List<Signal> signals = new ArrayList<>(ConditionSignals.of(node));
        signals.add(HeartbeatSignal.of(state.heartbeat(), policy.heartbeatGrace(), now));
        signals.add(TaintSignals.startup(node));
        signals.add(CriticalDaemonSetSignal.of(state.pods()));
        signals.add(ResourceSignals.devices(node));
        signals.add(ResourceSignals.headroom(state, policy.minHeadroomPercent()));
        signals.add(scheduling);
        return new Readiness(verdict(node, signals), scheduling.status() == Signal.SignalStatus.Pass, signals);
    }

    private static Verdict verdict(Node node, List<Signal> signals) {
        if (signals.stream().anyMatch(Signal::fails)) {
            return Verdict.NotReady;
        }
        return node.readyCondition().isPresent() ? Verdict.Ready : Verdict.Unknown;
    }

    /** For a source that has no pods at all, whose absence is then no good news. */
    public Readiness withPodsUnknown(String why) {
        Set<String> fromPods = Set.of(CriticalDaemonSetSignal.NAME, ResourceSignals.HEADROOM);
        List<Signal> known = signals.stream()
                .map(signal -> fromPods.contains(signal.name())
                        ? new Signal(signal.name(), Signal.SignalStatus.Unknown, "PodsUnknown", why, null)
                        : signal)
                .toList();
        return new Readiness(verdict, schedulable, known);
    }

    public List<Signal> failures() {
        return signals.stream().filter(Signal::fails).toList();
    }
}
