package io.plimsoll.placement;

import io.plimsoll.model.Workload;
import io.plimsoll.model.WorkloadKind;

/**
 * How the update of a running workload goes.
 *
 * @param surgeFits the pods that start before any old one stops all have room
 * @param completes it gets to the end, if need be as old pods make room
 */
public record Rollout(
        String strategy,
        int oldPods,
        int maxSurge,
        int maxUnavailable,
        boolean surgeFits,
        boolean completes,
        String message) {
    static Rollout of(Plan plan, boolean surgeFits, boolean completes, String message) {
        return new Rollout(
                plan.workload().strategy().type().isEmpty()
                        ? "Replace"
                        : plan.workload().strategy().type(),
                plan.oldPods().size(),
                maxSurge(plan),
                maxUnavailable(plan),
                surgeFits,
                completes,
                message);
    }

    static Rollout withoutSurge(Plan plan, boolean fits) {
        return of(plan, true, fits, "No new pod starts before an old one has stopped.");
    }

    static int maxSurge(Plan plan) {
        return plan.workload().strategy().maxSurge().roundedUp(plan.count());
    }

    /** Where a percentage comes to no pod and there is no surge, the controller takes one. */
    static int maxUnavailable(Plan plan) {
        Workload.Share share = plan.workload().strategy().maxUnavailable();
        int pods = plan.workload().kind() == WorkloadKind.Deployment
                ? share.roundedDown(plan.count())
                : share.roundedUp(plan.count());
        return pods == 0 && share.amount() > 0 && maxSurge(plan) == 0 ? 1 : pods;
    }
}
