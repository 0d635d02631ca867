package io.plimsoll.engine.scheduler;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Selector;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.PodDisruptionBudget;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the node on which evicting pods of lower priority makes room and does the least harm. */
record DefaultPreemption(SchedulingState state, Filters filters, Pod pod, RequestLimits limits) {
    private static final Comparator<Pod> MOST_IMPORTANT_FIRST =
            Comparator.comparingInt(Pod::priority).reversed().thenComparing(DefaultPreemption::startedAt);

    private static final Comparator<Option> LEAST_HARM_FIRST = Comparator.comparingInt(Option::violations)
            .thenComparingInt(option -> option.topVictim().priority())
            .thenComparingLong(Option::prioritySum)
            .thenComparingInt(option -> option.victims().size())
            .thenComparing(option -> startedAt(option.topVictim()), Comparator.reverseOrder())
            .thenComparing(option -> option.node().name());

    private record Option(IndexedNode node, List<Pod> victims, int violations) {
        Pod topVictim() {
            return victims.get(0);
        }

        /** Each priority is shifted to be positive. Otherwise more victims could give a lower sum. */
        long prioritySum() {
            return victims.stream()
                    .mapToLong(victim -> (long) victim.priority() - Integer.MIN_VALUE)
                    .sum();
        }
    }

    /** The best of the first {@code options} nodes on which preemption makes room. */
    Optional<Preemption> among(Stream<IndexedNode> nodes, int options) {
        return nodes.flatMap(node -> optionOn(node).stream())
                .limit(options)
                .min(LEAST_HARM_FIRST)
                .map(best -> new Preemption(
                        best.node().name(),
                        best.victims().stream()
                                .map(victim -> victim.key().toString())
                                .toList(),
                        best.violations()));
    }

    /** Removes every pod of lower priority, and then adds back as many as possible while the pod still fits. */
    private Optional<Option> optionOn(IndexedNode node) {
        limits.check();
        List<Pod> lowerPriority = state.loads()
                .occupancy(node)
                .unfinished()
                .filter(other -> other.priority() < pod.priority())
                .sorted(MOST_IMPORTANT_FIRST)
                .toList();
        lowerPriority.forEach(other -> filters.assume(other, node, -1));
        if (!filters.admits(node)) {
            lowerPriority.forEach(other -> filters.assume(other, node, 1));
            return Optional.empty();
        }
        Set<ObjectKey> violating = violatingBudgets(lowerPriority);
        List<Pod> victims = new ArrayList<>();
        for (Pod other : lowerPriority.stream()
                .sorted(Comparator.comparing(each -> !violating.contains(each.key())))
                .toList()) {
            filters.assume(other, node, 1);
            if (!filters.admits(node)) {
                filters.assume(other, node, -1);
                victims.add(other);
            }
        }
        victims.forEach(victim -> filters.assume(victim, node, 1));
        victims.sort(MOST_IMPORTANT_FIRST);
        int violations = (int) victims.stream()
                .filter(victim -> violating.contains(victim.key()))
                .count();
        return Optional.of(new Option(node, victims, violations));
    }

    /** The pods whose eviction would violate a PodDisruptionBudget, if all were evicted in this order. */
    private Set<ObjectKey> violatingBudgets(List<Pod> pods) {
        Map<ObjectKey, Integer> spent = new HashMap<>();
        Set<ObjectKey> violating = new HashSet<>();
        for (Pod other : pods) {
            state.disruptionBudgetsOf(other).stream()
                    .filter(budget -> covers(budget, other))
                    .forEach(budget -> {
                        if (spent.merge(budget.key(), 1, Integer::sum) > budget.disruptionsAllowed()) {
                            violating.add(other.key());
                        }
                    });
        }
        return violating;
    }

    /** Unlike the Eviction API, the scheduler treats an empty selector as matching no pod. */
    private static boolean covers(PodDisruptionBudget budget, Pod other) {
        Selector selector = budget.pods();
        return selector != null
                && !selector.isEmpty()
                && !other.labels().isEmpty()
                && !budget.disruptedPods().contains(other.key().name());
    }

    /** A pod that has not started is the youngest. */
    private static Instant startedAt(Pod other) {
        return Objects.requireNonNullElse(other.startedAt(), Instant.MAX);
    }
}
