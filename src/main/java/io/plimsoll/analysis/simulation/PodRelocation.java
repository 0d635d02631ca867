package io.plimsoll.analysis.simulation;

import io.plimsoll.engine.scheduler.PrioritySort;
import io.plimsoll.engine.scheduler.SchedulerProfiles;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.autoscaling.ScaleUp;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.pod.Pod;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** Takes displaced pods through their controllers, admission, the scheduler and the attachment of their volumes. */
final class PodRelocation {

    /** Its reason is the scheduler's message, which is costly and is only found when it is reported. */
    private static final Obstruction NO_ROOM =
            new Obstruction(Simulation.Obstacle.NoRoom, "", SimulatedCluster.MAKE_ROOM);

    private final Rescheduler rescheduler;

    private final WorkloadPods workloads;
    private final DisruptionAllowances budgets;
    private final ReadyReplicas replicas;
    private final JobRetries jobs;
    private final ReplacementAdmission admission;
    private final VolumeAttachments volumes;
    private final DisplacedPods displaced;
    private final ReplacementControllers controllers;
    private PMap<ObjectKey, Simulation.Placed> nowPlaced = HashTreePMap.empty();

    /** {@code before} has the pods as they were before any was displaced. */
    PodRelocation(Rescheduler rescheduler, Cluster before) {
        this.rescheduler = rescheduler;

        workloads = new WorkloadPods(before);
        budgets = new DisruptionAllowances(before.catalog());
        replicas = new ReadyReplicas(workloads);
        jobs = new JobRetries(before.catalog());
        admission = new ReplacementAdmission(rescheduler.state());
        volumes = new VolumeAttachments(before.catalog());
        displaced = new DisplacedPods();
        controllers = new ReplacementControllers(rescheduler, displaced, jobs);
    }

    /** A copy that can be changed independently. It does not retry the pods that wait in the original. */
    PodRelocation(PodRelocation original, Rescheduler rescheduler) {
        this.rescheduler = rescheduler;

        workloads = original.workloads;
        budgets = new DisruptionAllowances(original.budgets);
        replicas = new ReadyReplicas(original.replicas);
        jobs = new JobRetries(original.jobs);
        admission = new ReplacementAdmission(original.admission);
        volumes = new VolumeAttachments(original.volumes);
        displaced = original.displaced.fork();
        controllers = new ReplacementControllers(rescheduler, displaced, jobs);
        nowPlaced = original.nowPlaced;
    }

    DisruptionAllowances budgets() {
        return budgets;
    }

    WorkloadPods workloads() {
        return workloads;
    }

    ReadyReplicas replicas() {
        return replicas;
    }

    Cluster cluster() {
        return rescheduler.cluster();
    }

    void beginStep() {
        displaced.beginStep();
        replicas.beginStep();
    }

    /** In name order, as is {@link #displacedInStep}. */
    List<DisplacedPod> displacedPods() {
        return displaced.all().map(this::explained).toList();
    }

    /** As {@link #displacedPods}, without the scheduler's messages. */
    List<DisplacedPod> unexplained() {
        return displaced.all().toList();
    }

    List<DisplacedPod> displacedInStep() {
        return displaced.inStep().map(this::explained).toList();
    }

    DisplacedPod get(ObjectKey key) {
        return displaced.get(key);
    }

    List<Simulation.Placed> nowPlaced() {
        return List.copyOf(new TreeMap<>(nowPlaced).values());
    }

    /** For each PodDisruptionBudget that lacks a displaced pod, what stops one of those pods. */
    Map<ObjectKey, Obstruction> obstructionsByBudget() {
        Map<ObjectKey, Obstruction> found = new HashMap<>();
        displaced
                .all()
                .filter(each -> each.obstruction() != null)
                .sorted(DisplacedPod.ORDER)
                .forEach(each -> budgets.covering(each.pod())
                        .forEach(budget -> found.computeIfAbsent(
                                budget.key(), first -> explained(each).obstruction())));
        return found;
    }

    /** Pending pods have waited longest, so they are placed before the displaced pods. */
    void placePending(SchedulerProfiles profiles) {
        List<Pod> pending = PrioritySort.pendingIn(cluster()).stream()
                .filter(pod -> pod.constraints().gates().isEmpty() && profiles.serves(pod))
                .toList();
        for (Pod pod : pending) {
            rescheduler.place(pod.running(true)).ifPresent(node -> {
                nowPlaced = nowPlaced.plus(
                        pod.key(),
                        new Simulation.Placed(pod.key().namespace(), pod.key().name(), node));
                countReady(pod, 1);
            });
        }
    }

    /** For a pod that is no longer on a node that works. Its replacement is tried in the next {@link #settle}. */
    void displace(DisplacedPod pod) {
        displaced.add(pod);
        if (!displaced.cancelStart(pod.key()) && pod.pod().isReady()) {
            countReady(pod.pod(), -1);
        }
        if (pod.isEvicted()) {
            admission.release(pod.pod());
            volumes.detach(pod.pod());
            rescheduler.releaseClaimsIfGone(pod);

            if (pod.cause() != Simulation.Cause.JobFailed && jobs.failsJob(pod.pod())) {
                stopOtherPodsOfJob(pod.pod());
            }
        }
    }

    /** Removes a pod from its node, and displaces it. */
    void evict(Pod pod, Simulation.Cause cause) {
        rescheduler.remove(pod);
        displace(new DisplacedPod(pod, cause));
    }

    /** Whether the pod's replacement can start only after the pod itself has stopped. Ask before evicting it. */
    boolean isReplacedAfterItStops(Pod pod) {
        return controllers.waitForTheOldPod(pod).isPresent()
                || !volumes.exclusiveClaimsOf(pod).isEmpty()
                || admission.isQuotaFullFor(pod);
    }

    /** Tries these pods once, in this order. */
    void attempt(List<ObjectKey> keys) {
        keys.forEach(this::attempt);
        finishStarting();
    }

    /** Tries the waiting pods until none advances, as Kubernetes does whenever the cluster changes. */
    void settle() {
        List<ObjectKey> waiting = displaced.waiting();
        while (!waiting.isEmpty()) {
            rescheduler.beginRound();
            boolean advanced = false;
            for (ObjectKey key : waiting) {
                advanced |= attempt(key);
            }
            waiting = advanced ? displaced.waiting() : List.of();
        }
        finishStarting();
    }

    private void finishStarting() {
        displaced.finishStarting(each -> {
            if (each.comesBackReady()) {
                countReady(each.pod(), 1);
            }
        });
    }

    /** Returns whether the pod got a node or started. */
    private boolean attempt(ObjectKey key) {
        DisplacedPod before = displaced.waiting(key);
        if (before == null) {
            return false;
        }
        DisplacedPod after = advance(before);
        displaced.update(after);
        return after.runsAgain() || (before.node() == null && after.node() != null);
    }

    private DisplacedPod advance(DisplacedPod start) {
        DisplacedPod pod = start.admitted() != null
                ? start
                : controllers.refusalOf(start).map(start::stoppedBy).orElseGet(() -> admission.create(start));
        if (pod.admitted() == null) {
            return pod;
        }
        Pod replacement = pod.replacement();
        Optional<String> node =
                Optional.ofNullable(pod.node()).or(() -> schedule(replacement.running(pod.comesBackReady())));
        if (node.isEmpty()) {
            return pod.stoppedBy(rescheduler
                    .kubeletRefusalOf(replacement)
                    .map(refusal ->
                            new Obstruction(Simulation.Obstacle.KubeletRefuses, refusal.inSentences(), refusal.fix()))
                    .orElse(NO_ROOM));
        }
        DisplacedPod placed = pod.placedOn(node.get());
        return volumes.attach(placed, rescheduler.clusterExceptPods())
                .map(placed::stoppedBy)
                .orElse(placed);
    }

    private Optional<String> schedule(Pod pod) {
        return rescheduler.place(pod).or(() -> preempting(pod)).or(() -> rescheduler.growFor(pod));
    }

    private Optional<String> preempting(Pod pod) {
        List<Pod> victims = rescheduler.preemptFor(pod);
        victims.forEach(this::preempted);
        return victims.isEmpty() ? Optional.empty() : rescheduler.place(pod);
    }

    /** A victim that this simulation has only just placed is treated as if it had not been placed. */
    private void preempted(Pod victim) {
        ObjectKey key = DisplacedPod.realKeyOf(victim);
        if (displaced.cancelStart(key)) {
            displaced.retry(get(key).unplaced());
            volumes.detach(victim);

        } else if (nowPlaced.containsKey(victim.key())) {
            nowPlaced = nowPlaced.minus(victim.key());
            countReady(victim, -1);
        } else if (!victim.isTiedToItsNode() && victim.deletedAt() == null) {
            displace(new DisplacedPod(victim, Simulation.Cause.Preempted));
        }
    }

    private void stopOtherPodsOfJob(Pod failed) {
        for (Pod sibling : workloads.ofSameJob(failed)) {
            DisplacedPod earlier = displaced.find(sibling.key());
            Pod running =
                    rescheduler.pod(earlier == null ? sibling.key() : DisplacedPod.replacementKeyOf(sibling.key()));
            if (running != null && isOnAWorkingNode(running)) {
                evict(running, Simulation.Cause.JobFailed);
            } else if (earlier != null && earlier.admitted() != null) {
                admission.release(earlier.replacement());
                displaced.retry(new DisplacedPod(earlier.pod(), earlier.cause()));
            }
        }
    }

    private boolean isOnAWorkingNode(Pod pod) {
        return rescheduler
                .state()
                .node(pod.nodeName())
                .filter(node -> !node.node().readyIs(Condition.Status.Unknown))
                .isPresent();
    }

    private void countReady(Pod pod, int change) {
        budgets.count(pod, change);
        replicas.count(pod, change);
    }

    private DisplacedPod explained(DisplacedPod pod) {
        if (!pod.isStoppedBy(Simulation.Obstacle.NoRoom)) {
            return pod;
        }
        Pod replacement = pod.replacement();
        String refusal = rescheduler.refusalOf(replacement);
        ScaleUp scaleUp = rescheduler.scaleUpOf(replacement);
        return pod.stoppedBy(new Obstruction(
                Simulation.Obstacle.NoRoom,
                scaleUp == null ? refusal : scaleUp.inSentences() + " " + refusal,
                NO_ROOM.fix(),
                scaleUp));
    }
}
