package io.plimsoll.analysis.simulation;

import static java.util.stream.Collectors.joining;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.PodDisruptionBudget;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** What each PodDisruptionBudget allows, as the pods that it covers stop and become ready. */
final class DisruptionAllowances {

    /** A drain asks about the same few pods again and again, and the loss of a zone about each of thousands only twice. */
    private static final int MAX_CACHED = 2000;

    private record Labelled(String namespace, Map<String, String> labels) {}

    private final Catalog catalog;
    private final Map<Labelled, List<PodDisruptionBudget>> covering;
    private PMap<ObjectKey, Integer> gained = HashTreePMap.empty();

    DisruptionAllowances(Catalog catalog) {
        this.catalog = catalog;
        covering = new HashMap<>();
    }

    DisruptionAllowances(DisruptionAllowances original) {
        catalog = original.catalog;
        covering = original.covering;
        gained = original.gained;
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
        covering(pod)
                .forEach(budget -> gained = gained.plus(budget.key(), gained.getOrDefault(budget.key(), 0) + change));
    }

    List<PodDisruptionBudget> covering(Pod pod) {
        if (covering.size() > MAX_CACHED) {
            covering.clear();
        }
        return covering.computeIfAbsent(
                new Labelled(pod.key().namespace(), pod.labels()),
                first -> catalog.disruptionBudgets(first.namespace())
                        .filter(budget -> budget.pods() != null && budget.pods().matches(first.labels()))
                        .toList());
    }

    private int left(PodDisruptionBudget budget) {
        return budget.disruptionsAllowed() - budget.shortfall() + gained.getOrDefault(budget.key(), 0);
    }

    private static Obstruction blocked(String reason, String fix) {
        return new Obstruction(Simulation.Obstacle.BlockedByBudget, reason, fix);
    }
}
