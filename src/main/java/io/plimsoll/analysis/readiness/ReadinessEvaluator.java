package io.plimsoll.analysis.readiness;

import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.ReadinessRule;
import io.plimsoll.model.node.Taint;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives the verdict on the nodes of one cluster at one moment. It avoids streams, since one request may evaluate
 * thousands of nodes.
 */
public final class ReadinessEvaluator {
    private final ReadinessPolicy policy;
    private final Catalog catalog;
    private final Duration heartbeatGrace;
    private final List<ReadinessRule> allRules;
    private final Set<Kind> unknown;
    private final Map<String, Set<String>> seenMet;
    private final Instant now;

    /**
     * {@code unknown} lists the kinds that could not be read, so an absent object of such a kind may still exist.
     *
     * @param seenMet by node name, the ids of the bootstrap-only rules that Plimsoll saw the node meet, whether or
     *     not the node's annotations record it
     */
    public ReadinessEvaluator(
            ReadinessPolicy policy, Cluster cluster, Set<Kind> unknown, Map<String, Set<String>> seenMet, Instant now) {
        this.policy = policy;
        catalog = cluster.catalog();
        heartbeatGrace = cluster.platform().nodeMonitorGracePeriod();
        this.unknown = unknown;
        this.seenMet = seenMet;
        this.now = now;
        allRules =
                Stream.concat(policy.rules().stream(), catalog.readinessRules()).toList();
    }

    public ReadinessPolicy policy() {
        return policy;
    }

    public Catalog catalog() {
        return catalog;
    }

    public Instant now() {
        return now;
    }

    public Readiness evaluate(NodeState state) {
        Node node = state.node();
        List<ReadinessRule> rules = new ArrayList<>(allRules);
        rules.removeIf(rule -> !rule.nodes().matches(node.labels()));
        List<Taint> unmanagedTaints = new ArrayList<>(node.taints());
        unmanagedTaints.removeIf(taint -> isManagedByPlimsoll(taint, node, rules));
        List<RuleOutcome> outcomes = rules.isEmpty() ? List.of() : outcomesOf(rules, state, unmanagedTaints);

        Signal scheduling = TaintSignals.scheduling(node, unmanagedTaints);
        List<Signal> signals = new ArrayList<>(ConditionSignals.of(node));
        MachineSignal.of(node).ifPresent(signals::add);
        signals.add(HeartbeatSignal.of(state.heartbeat(), heartbeatGrace, now));
        signals.add(TaintSignals.startup(unmanagedTaints));
        signals.add(CriticalDaemonSetSignal.of(state, catalog));
        signals.add(DeviceSignal.of(state, catalog.devices().localSlices(state.name()), now));
        signals.add(SandboxSignal.of(state, now));
        signals.add(HeadroomSignal.of(state, policy.minHeadroomPercent()));
        signals.add(scheduling);
        outcomes.forEach(outcome -> signals.add(outcome.signal()));
        return new Readiness(
                verdict(node, signals), scheduling.status() == Signal.SignalStatus.Pass, signals, outcomes);
    }

    private List<RuleOutcome> outcomesOf(List<ReadinessRule> rules, NodeState state, List<Taint> unmanagedTaints) {
        RuleCheck check = new RuleCheck(state, unmanagedTaints, catalog, unknown);
        Set<String> met = seenMet.getOrDefault(state.name(), Set.of());
        return rules.stream()
                .map(rule -> rule.bootstrapOnly()
                                && (met.contains(rule.id())
                                        || state.node().annotations().hasMet(rule))
                        ? RuleOutcome.metBefore(rule)
                        : check.of(rule))
                .toList();
    }

    private boolean isManagedByPlimsoll(Taint taint, Node node, List<ReadinessRule> rules) {
        return taint.key().equals(policy.ownTaint().key())
                || node.annotations().ruleTaints().contains(taint.id())
                || (policy.ownsRuleTaints()
                        && rules.stream()
                                .flatMap(rule -> rule.taint().stream())
                                .anyMatch(asked -> asked.id().equals(taint.id())));
    }

    private static Verdict verdict(Node node, List<Signal> signals) {
        for (Signal signal : signals) {
            if (signal.fails()) {
                return Verdict.NotReady;
            }
        }
        return node.readyCondition().isPresent() ? Verdict.Ready : Verdict.Unknown;
    }
}
