package io.plimsoll.analysis.simulation;

import static java.util.stream.Collectors.joining;

import io.plimsoll.engine.scheduler.state.SelectorIndex;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.PodDisruptionBudget;
import java.util.List;
import java.util.Optional;

/** What each PodDisruptionBudget allows, as the pods that it covers stop and become ready. */
final class DisruptionAllowances {

    private final SelectorIndex<PodDisruptionBudget> index;
    private final ForkableMap<ObjectKey, Integer> gained;

    DisruptionAllowances(Catalog catalog) {
        index = new SelectorIndex<>(catalog::disruptionBudgets, PodDisruptionBudget::pods);
        gained = new ForkableMap<>();
    }

    DisruptionAllowances(DisruptionAllowances original) {
        index = original.index;
        gained = original.gained.fork();
    }

    /** The Eviction API ignores the budgets of a pod that is Pending. */
    List<PodDisruptionBudget> guarding(Pod pod) {
        return pod.status().phase() == Pod.Phase.Pending ? List.of() : covering(pod);
    }

    boolean allowsEvictionOf(Pod pod) {
        List<PodDisruptionBudget> budgets = guarding(pod);
        if (budgets.size() != 1) {
            return budgets.isEmpty();
        }
        PodDisruptionBudget budget = budgets.get(0);
        boolean hasRecovered = budget.shortfall() > 0 && left(budget) == 0;
        return left(budget) > 0 || (!pod.isReady() && (budget.letsUnreadyPodsGo() || hasRecovered));
    }

    /**
     * For a pod whose eviction is not allowed.
     *
     * @param missing a pod of the same budget that was displaced and does not run again
     */
    Obstruction refusalOf(Pod pod, Optional<Obstruction> missing) {
        List<PodDisruptionBudget> budgets = guarding(pod);
        String names = budgets.stream().map(budget -> budget.key().toString()).collect(joining(" and "));
        if (budgets.size() > 1) {
            return blocked(
                    "The API server refuses to evict a pod that matches more than one PodDisruptionBudget: " + names
                            + ".",
                    "Delete all but one of them, or make their selectors distinct.");
        }
        String subject = "The PodDisruptionBudget " + names;
        PodDisruptionBudget budget = budgets.get(0);
        if (budget.disruptionsAllowed() > 0 || gained.getOrDefault(budget.key(), 0) < 0) {
            return blocked(
                    subject
                            + " allows no more disruptions, because pods that it covers are gone and cannot be replaced."
                            + missing.map(cause -> " " + cause.reason()).orElse(""),
                    missing.map(Obstruction::fix).orElse("Find out why the workload's pods do not become ready."));
        }
        if (!pod.isReady()) {
            return blocked(
                    subject + " allows no disruption.",
                    "Set its unhealthyPodEvictionPolicy to AlwaysAllow, or repair the unready pods.");
        }
        return blocked(
                subject + " allows no disruption.",
                budget.shortfall() > 0
                        ? "Repair the pods that are not ready, or relax the PodDisruptionBudget."
                        : "Add a ready replica, or relax the PodDisruptionBudget so that one pod may be unavailable.");
    }

    /** {@code change} is 1 for a pod that becomes ready, and -1 for one that stops being ready. */
    void count(Pod pod, int change) {
        covering(pod).forEach(budget -> gained.put(budget.key(), gained.getOrDefault(budget.key(), 0) + change));
    }

    List<PodDisruptionBudget> covering(Pod pod) {
        return index.selecting(pod);
    }

    private int left(PodDisruptionBudget budget) {
        return budget.disruptionsAllowed() - budget.shortfall() + gained.getOrDefault(budget.key(), 0);
    }

    private static Obstruction blocked(String reason, String fix) {
        return new Obstruction(Simulation.Obstacle.BlockedByBudget, reason, fix);
    }
}
