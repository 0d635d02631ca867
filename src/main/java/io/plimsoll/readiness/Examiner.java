package io.plimsoll.readiness;

import io.plimsoll.model.Catalog;
import io.plimsoll.model.Kind;
import io.plimsoll.model.Node;
import io.plimsoll.model.NodeState;
import io.plimsoll.model.ReadinessRule;
import io.plimsoll.model.Taint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives the verdict on the nodes of one cluster at one moment.
 *
 * @param unknown the kinds of which we hold nothing, although there may be some
 * @param seenMet by node name, the ids of bootstrap-only rules that were seen met, whether or not the node says so
 */
public record Examiner(
        ReadinessPolicy policy, Catalog catalog, Set<Kind> unknown, Map<String, Set<String>> seenMet, Instant now) {

    public Readiness examine(NodeState state) {
        Node node = state.node();
        List<ReadinessRule> rules = Stream.concat(policy.rules().stream(), catalog.readinessRules())
                .filter(rule -> rule.nodes().matches(node.labels()))
                .toList();
        List<Taint> foreignTaints = node.taints().stream()
                .filter(taint -> !isOurs(taint, node, rules))
                .toList();
        RuleCheck check = new RuleCheck(state, foreignTaints, catalog, unknown);
        Set<String> met = seenMet.getOrDefault(node.name(), Set.of());
        List<RuleOutcome> outcomes = rules.stream()
                .map(rule -> rule.bootstrapOnly()
                                && (met.contains(rule.id()) || node.marks().hasMet(rule))
                        ? RuleOutcome.metBefore(rule)
                        : check.of(rule))
                .toList();
        Signal scheduling = TaintSignals.scheduling(node, foreignTaints);

        List<Signal> signals = new ArrayList<>(ConditionSignals.of(node));
        signals.add(HeartbeatSignal.of(state.heartbeat(), policy.heartbeatGrace(), now));
        signals.add(TaintSignals.startup(foreignTaints));
        signals.add(CriticalDaemonSetSignal.of(state, catalog));
        signals.add(ResourceSignals.devices(node));
        signals.add(ResourceSignals.headroom(state, policy.minHeadroomPercent()));
        signals.add(scheduling);
        outcomes.forEach(outcome -> signals.add(outcome.signal()));
        return new Readiness(
                verdict(node, signals), scheduling.status() == Signal.SignalStatus.Pass, signals, outcomes);
    }

    private boolean isOurs(Taint taint, Node node, List<ReadinessRule> rules) {
        return taint.key().equals(policy.ownTaint().key())
                || node.marks().ruleTaints().contains(taint.id())
                || (policy.ownsRuleTaints()
                        && rules.stream()
                                .flatMap(rule -> rule.taint().stream())
                                .anyMatch(asked -> asked.id().equals(taint.id())));
    }

    private static Verdict verdict(Node node, List<Signal> signals) {
        if (signals.stream().anyMatch(Signal::fails)) {
            return Verdict.NotReady;
        }
        return node.readyCondition().isPresent() ? Verdict.Ready : Verdict.Unknown;
    }
}
