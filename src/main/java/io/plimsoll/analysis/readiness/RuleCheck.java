package io.plimsoll.analysis.readiness;

import static java.util.stream.Collectors.joining;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.node.ReadinessRule;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.DaemonSet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks one node against readiness rules.
 *
 * @param taints the node's taints, except those that Plimsoll manages
 */
record RuleCheck(NodeState state, List<Taint> taints, Catalog catalog, Set<Kind> unknown) {

    /** One requirement that the node fails ({@code certain}), or that cannot be checked. */
    private record Violation(
            boolean certain,
            String reason,
            String message,
            @Nullable Instant since) {

        static Violation unmet(String reason, String message, @Nullable Instant since) {
            return new Violation(true, reason, message, since);
        }

        static Violation uncheckable(String message) {
            return new Violation(false, "InputUnavailable", message, null);
        }
    }

    RuleOutcome of(ReadinessRule rule) {
        List<Violation> violations = new ArrayList<>(conditions(rule));
        List<ObjectKey> awaited = new ArrayList<>();
        for (ObjectKey daemonSet : rule.daemonSets()) {
            daemonSet(daemonSet).ifPresent(violation -> {
                violations.add(violation);
                awaited.add(daemonSet);
            });
        }
        rule.devices().forEach((resource, minimum) -> device(resource, minimum).ifPresent(violations::add));
        headroom(rule.minHeadroomPercent()).ifPresent(violations::add);
        if (!violations.isEmpty()) {
            return new RuleOutcome(rule, signal(rule, violations), false, awaited);
        }
        // A new node can pass only because its kubelet has not started, or because it lacks the label that a required
        // DaemonSet selects. That must not complete a bootstrap-only rule.
        boolean isUp = (rule.object() != null || state.node().readyIs(Condition.Status.True))
                && rule.daemonSets().stream()
                        .allMatch(key -> state.podsOf(key).stream().anyMatch(Pod::isReady));
        return rule.bootstrapOnly() && isUp
                ? RuleOutcome.metBefore(rule)
                : new RuleOutcome(
                        rule, Signal.pass(rule.id(), "RuleMet", "The node meets this rule."), false, List.of());
    }

    private static Signal signal(ReadinessRule rule, List<Violation> violations) {
        Violation first =
                violations.stream().filter(Violation::certain).findFirst().orElse(violations.get(0));
        String message = violations.stream().map(Violation::message).collect(joining(" "));
        if (rule.object() != null && rule.object().dryRun()) {
            return new Signal(
                    rule.id(),
                    Signal.SignalStatus.Warn,
                    first.reason(),
                    message + " The rule is a dry run, so it does not fail the node.",
                    first.since());
        }
        Signal.SignalStatus status = first.certain() ? Signal.SignalStatus.Fail : Signal.SignalStatus.Unknown;
        return new Signal(rule.id(), status, first.reason(), message, first.since());
    }

    private List<Violation> conditions(ReadinessRule rule) {
        List<Violation> violations = rule.conditions().stream()
                .flatMap(required -> condition(required).stream())
                .toList();
        return rule.anyOf() && violations.size() < rule.conditions().size() ? List.of() : violations;
    }

    private Optional<Violation> condition(ReadinessRule.RequiredCondition required) {
        Optional<Condition> found = state.node()
                .condition(required.type())
                .filter(condition -> !condition.type().equals(Condition.READINESS));
        if (found.map(Condition::status).orElse(required.defaultStatus()) == required.requiredStatus()) {
            return Optional.empty();
        }
        String message = "%s must be %s, but is %s."
                .formatted(
                        required.type(),
                        required.requiredStatus(),
                        found.map(condition -> condition.status().name()).orElse("not reported"));
        return Optional.of(Violation.unmet(
                "ConditionNotMet",
                message,
                found.map(Condition::lastTransitionTime).orElse(null)));
    }

    private Optional<Violation> daemonSet(ObjectKey key) {
        List<Pod> pods = state.podsOf(key);
        DaemonSet daemonSet = catalog.daemonSet(key).orElse(null);
        if (pods.stream().anyMatch(Pod::isReady) || (daemonSet != null && !shouldRunHere(daemonSet, pods))) {
            return Optional.empty();
        }
        if (!pods.isEmpty()) {
            Pod pod = pods.get(0);
            String message = "The pod %s of DaemonSet %s is not ready (%s)."
                    .formatted(pod.key().name(), key, pod.stateInAWord());
            return Optional.of(Violation.unmet("AgentNotReady", message, pod.readyChangedAt()));
        }
        if (unknown.contains(Kind.Pod) || unknown.contains(Kind.DaemonSet)) {
            return Optional.of(Violation.uncheckable(
                    "Plimsoll cannot tell whether DaemonSet " + key + " is missing a pod on this node."));
        }
        String problem = daemonSet == null ? " does not exist." : " should have a pod on this node, but has none.";
        return Optional.of(Violation.unmet("AgentMissing", "DaemonSet " + key + problem, null));
    }

    /** Only a permanent taint excuses a missing pod. A taint that comes and goes with the node's health does not. */
    private boolean shouldRunHere(DaemonSet daemonSet, List<Pod> pods) {
        Constraints constraints = daemonSet.pods();
        return constraints.selects(state.node())
                && (!pods.isEmpty()
                        || taints.stream().filter(TaintSignals::isPermanent).allMatch(constraints::tolerates));
    }

    private Optional<Violation> device(String resource, long minimum) {
        long allocatable = state.node().allocatable().get(resource);
        String message = "The node has %d allocatable %s, but the rule requires at least %d."
                .formatted(allocatable, resource, minimum);
        return allocatable >= minimum
                ? Optional.empty()
                : Optional.of(Violation.unmet("DevicesMissing", message, null));
    }

    private Optional<Violation> headroom(int minPercent) {
        if (minPercent == 0) {
            return Optional.empty();
        }
        if (unknown.contains(Kind.Pod)) {
            return Optional.of(
                    Violation.uncheckable("The headroom is unknown, because Plimsoll has no data about pods."));
        }
        Signal headroom = HeadroomSignal.of(state, minPercent);
        return headroom.status() == Signal.SignalStatus.Pass
                ? Optional.empty()
                : Optional.of(Violation.unmet(headroom.reason(), headroom.message(), null));
    }
}
