package io.plimsoll.analysis.audit;

import io.plimsoll.engine.scheduler.state.SelectorIndex;
import io.plimsoll.model.ObjectReference;
import io.plimsoll.model.Plural;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.workload.PodDisruptionBudget;
import io.plimsoll.model.workload.Workload;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Finds a PodDisruptionBudget that allows no eviction even while every pod is healthy. */
record DisruptionBudgetCheck(PodDisruptionBudget budget) {

    static SelectorIndex<PodDisruptionBudget> indexOf(List<PodDisruptionBudget> budgets) {
        Map<String, List<PodDisruptionBudget>> byNamespace = budgets.stream()
                .collect(Collectors.groupingBy(budget -> budget.key().namespace()));
        return new SelectorIndex<>(
                namespace -> byNamespace.getOrDefault(namespace, List.of()).stream(), PodDisruptionBudget::pods);
    }

    /** None covers a DaemonSet, because a drain does not evict its pods. */
    static List<PodDisruptionBudget> covering(AuditedWorkload workload, SelectorIndex<PodDisruptionBudget> budgets) {
        return workload.isDaemonSet()
                ? List.of()
                : budgets.selecting(workload.key().namespace(), workload.pod().labels());
    }

    /** The API server refuses to evict a pod that has more than one, whatever they allow. */
    static Optional<Violation> overlap(List<PodDisruptionBudget> ofOneWorkload) {
        return ofOneWorkload.size() < 2
                ? Optional.empty()
                : Optional.of(new Violation(
                        FindingCode.OverlappingBudgets,
                        "The PodDisruptionBudgets " + namesOf(ofOneWorkload)
                                + " select the same pods. The API server refuses to evict such a pod, so draining its node hangs.",
                        "Keep one of the PodDisruptionBudgets, or narrow their selectors.",
                        referencesTo(ofOneWorkload)));
    }

    static List<ObjectReference> referencesTo(List<PodDisruptionBudget> budgets) {
        return budgets.stream()
                .map(budget -> ObjectReference.to(Kind.PodDisruptionBudget.name(), budget.key()))
                .limit(Plural.MAX_LISTED)
                .toList();
    }

    static String namesOf(List<PodDisruptionBudget> budgets) {
        return Plural.listed(
                budgets.stream().map(budget -> budget.key().name()).sorted().toList());
    }

    /** Whether it would block evictions with any number of replicas. */
    boolean blocksAnyNumber() {
        return violation(Integer.MAX_VALUE).isPresent();
    }

    /** The controller rounds both percentages up. */
    Optional<Violation> violation(int replicas) {
        Workload.IntOrPercent minAvailable = budget.minAvailable();
        Workload.IntOrPercent maxUnavailable = budget.maxUnavailable();
        boolean blocks = maxUnavailable != null
                ? maxUnavailable.roundedUp(replicas) == 0
                : minAvailable != null && minAvailable.roundedUp(replicas) >= replicas;
        return blocks && replicas > 0
                ? Optional.of(new Violation(
                        FindingCode.BudgetBlocksDrains,
                        "With %s and %s, the PodDisruptionBudget never allows an eviction, so draining a node that runs one of its pods hangs."
                                .formatted(
                                        maxUnavailable != null
                                                ? "maxUnavailable " + maxUnavailable
                                                : "minAvailable " + minAvailable,
                                        Plural.count(replicas, "replica")),
                        "Use maxUnavailable: 1, or run more replicas than minAvailable."))
                : Optional.empty();
    }
}
