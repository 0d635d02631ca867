package io.plimsoll.analysis.simulation;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.Job;
import java.util.Optional;

/** Whether a displaced pod's controller creates a replacement now. */
record ReplacementControllers(Rescheduler rescheduler, DisplacedPods displaced, JobRetries jobs) {
    private static final Obstruction NO_CONTROLLER = new Obstruction(
            Simulation.Obstacle.NoController,
            "The pod has no controller, so it is not recreated.",
            "Run it from a Deployment or a Job, or create it again yourself.");

    private static final Obstruction STATEFUL_SET_WAITS = new Obstruction(
            Simulation.Obstacle.StatefulSetWaits,
            "The StatefulSet does not recreate the pod until the Node is deleted or gets the out-of-service taint.",
            NodeOutage.RELEASE_THE_NODE);

    private static final Obstruction JOB_WAITS = new Obstruction(
            Simulation.Obstacle.JobWaits,
            "The Job replaces a pod only once it has stopped, and no kubelet confirms that.",
            NodeOutage.RELEASE_THE_NODE);

    Optional<Obstruction> refusalOf(DisplacedPod pod) {
        if (pod.pod().owner() == null) {
            return Optional.of(NO_CONTROLLER);
        }
        if (!pod.isOwnedBy(Kind.Job) && !pod.isOwnedBy(Kind.StatefulSet)) {
            return Optional.empty();
        }
        Cluster cluster = rescheduler.clusterExceptPods();
        return jobs.refusalOf(pod.pod())
                .or(() -> waitForTheOldPod(pod.pod()).filter(waits -> pod.remainsIn(cluster)))
                .or(() -> StatefulSetOrder.predecessorsOf(pod, cluster.catalog())
                        .filter(this::isUnready)
                        .findFirst()
                        .map(StatefulSetOrder::waitingFor));
    }

    /** Present if the controller does not replace the pod while it is Terminating. */
    Optional<Obstruction> waitForTheOldPod(Pod pod) {
        if (pod.owner() != null && pod.owner().kind().equals(Kind.StatefulSet.name())) {
            return Optional.of(STATEFUL_SET_WAITS);
        }
        return JobRetries.retriesOf(pod, rescheduler.clusterExceptPods().catalog())
                .filter(Job.Retries::waitsUntilStopped)
                .map(waits -> JOB_WAITS);
    }

    private boolean isUnready(ObjectKey key) {
        DisplacedPod moved = displaced.find(key);
        if (moved != null) {
            return !moved.runsAgain() || !moved.comesBackReady();
        }
        Pod pod = rescheduler.pod(key);
        return pod != null && !pod.isReady();
    }
}
