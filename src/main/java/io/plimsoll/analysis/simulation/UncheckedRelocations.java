package io.plimsoll.analysis.simulation;

import io.plimsoll.engine.admission.ReplacementChecks;
import io.plimsoll.engine.scheduler.SchedulerProfiles;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.engine.workloads.UncheckedConstraints;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.pod.Pod;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * What rescheduling some pods depends on, but was not evaluated.
 *
 * @param constraints the pods' constraints that were not evaluated
 * @param assumptions what is assumed about their controllers
 */
record UncheckedRelocations(SortedSet<String> constraints, SortedSet<String> assumptions) {
    static final String UNKNOWN_BUDGETS = "drainNodes: the cluster's PodDisruptionBudgets are unknown";

    private static final Set<String> KNOWN_CONTROLLERS =
            Set.of("ReplicaSet", "ReplicationController", "StatefulSet", "Job", "Deployment", "CronJob");

    static UncheckedRelocations of(
            List<DisplacedPod> displacedPods, Rescheduler rescheduler, SchedulerProfiles profiles) {
        SchedulingState state = rescheduler.state();
        UncheckedConstraints ofPods = new UncheckedConstraints(state);
        UncheckedRelocations found = new UncheckedRelocations(new TreeSet<>(), new TreeSet<>());
        ReplacementChecks admission = new ReplacementChecks(state.clusterExceptPods(), state::knows);
        Set<String> namespaces = new HashSet<>();
        for (DisplacedPod displaced : displacedPods) {
            Pod.Owner owner = displaced.pod().owner();
            if (owner == null) {
                continue;
            }
            ofPods.ofSpec(displaced.template(), profiles);
            rescheduler
                    .uncheckedByKubeletsFor(DisplacedPod.replacementKeyOf(displaced.key()))
                    .ifPresent(doubt -> found.constraints.add(doubt));
            if (namespaces.add(displaced.key().namespace())) {
                found.assumptions.addAll(admission.unchecked(displaced.pod()));
            }
            if (displaced.isOwnedBy(Kind.Job)
                    && JobRetries.retriesOf(displaced.pod(), state.catalog()).isEmpty()) {
                found.assumptions.add("controllers: a Job whose retries are unknown is assumed to replace its pods");
            }
            if (displaced.runsAgain() && !displaced.pod().isReady() && displaced.comesBackReady()) {
                found.assumptions.add(
                        "readiness: the replacement of an unready pod is assumed to become ready, unless the pod crashes or cannot start");
            }
            if (!KNOWN_CONTROLLERS.contains(owner.kind())) {
                found.assumptions.add("controllers: the controller of the kind " + owner.kind()
                        + " is assumed to replace its pods as a ReplicaSet does");
            }
            if (!displaced.pod().constraints().volumes().ephemeral().isEmpty()) {
                found.constraints.add("volumes: the new PersistentVolumeClaims of ephemeral volumes are not evaluated");
            }
        }
        found.constraints.addAll(ofPods.unchecked());
        return found;
    }
}
