package io.plimsoll.analysis.simulation;

import io.plimsoll.engine.scheduler.PrioritySort;
import io.plimsoll.engine.scheduler.SchedulerProfiles;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.autoscaling.ScaleUp;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.collection.BTree;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.Job;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** Takes displaced pods through their controllers, admission, the scheduler and the attachment of their volumes. */
final class PodRelocation {

    /** Its reason is the scheduler's message, which is costly and is only found when it is reported. */
    private static final Obstruction NO_ROOM =
            new Obstruction(Simulation.Obstacle.NoRoom, "", SimulatedCluster.MAKE_ROOM);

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

    private final Rescheduler rescheduler;

    private final WorkloadPods workloads;
    private final DisruptionAllowances budgets;
    private final ReadyReplicas replicas;
    private final JobRetries jobs;
    private final ReplacementAdmission admission;
    private final VolumeAttachments volumes;
    private BTree<ObjectKey, DisplacedPod> displaced = BTree.empty();
    private PMap<ObjectKey, Simulation.Placed> nowPlaced = HashTreePMap.empty();

    /** The displaced pods that a later change may still help. */
    private final Set<ObjectKey> waiting = new LinkedHashSet<>();

    /** The replacements that have just got a node, and are not yet counted as ready. */
    private final Set<ObjectKey> starting = new LinkedHashSet<>();

    /** A pod that was displaced twice is here twice. */
    private final List<ObjectKey> displacedInStep = new ArrayList<>();

    /** {@code before} has the pods as they were before any was displaced. */
    PodRelocation(Rescheduler rescheduler, Cluster before) {
        this.rescheduler = rescheduler;

        workloads = new WorkloadPods(before);
        budgets = new DisruptionAllowances(before.catalog());
        replicas = new ReadyReplicas(workloads);
        jobs = new JobRetries(before.catalog());
        admission = new ReplacementAdmission(rescheduler.state());
        volumes = new VolumeAttachments(before.catalog());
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
        displaced = original.displaced;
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
        displacedInStep.clear();
        replicas.beginStep();
    }

    /** In name order, as is {@link #displacedInStep}. */
    List<DisplacedPod> displacedPods() {
        return displaced.stream().map(this::explained).toList();
    }

    /** As {@link #displacedPods}, without the scheduler's messages. */
    List<DisplacedPod> unexplained() {
        return displaced.stream().toList();
    }

    List<DisplacedPod> displacedInStep() {
        return displacedInStep.stream()
                .sorted()
                .distinct()
                .map(this::get)
                .map(this::explained)
                .toList();
    }

    DisplacedPod get(ObjectKey key) {
        return Objects.requireNonNull(displaced.get(key));
    }

    List<Simulation.Placed> nowPlaced() {
        return List.copyOf(new TreeMap<>(nowPlaced).values());
    }

    /** For each PodDisruptionBudget that lacks a displaced pod, what stops one of those pods. */
    Map<ObjectKey, Obstruction> obstructionsByBudget() {
        Map<ObjectKey, Obstruction> found = new HashMap<>();
        displaced.stream()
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
        ObjectKey key = pod.key();
        displaced = displaced.plus(pod);
        displacedInStep.add(key);
        if (!starting.remove(key) && pod.pod().isReady()) {
            countReady(pod.pod(), -1);
        }
        if (pod.isEvicted()) {
            waiting.add(key);
            admission.release(pod.pod());
            volumes.detach(pod.pod());
            if (!oldPodRemains(pod)) {
                rescheduler.releaseClaimsOf(pod.pod());
            }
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
        return waitForTheOldPod(pod).isPresent()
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
        boolean advanced = true;
        while (advanced && !waiting.isEmpty()) {
            advanced = false;
            rescheduler.beginRound();
            for (DisplacedPod pod :
                    waiting.stream().map(this::get).sorted(DisplacedPod.ORDER).toList()) {
                advanced |= attempt(pod.key());
            }
        }
        finishStarting();
    }

    private void finishStarting() {
        starting.stream()
                .map(this::get)
                .filter(DisplacedPod::comesBackReady)
                .forEach(each -> countReady(each.pod(), 1));
        starting.clear();
    }

    /** Returns whether the pod got a node or started. */
    private boolean attempt(ObjectKey key) {
        if (!waiting.contains(key)) {
            return false;
        }
        DisplacedPod before = get(key);
        DisplacedPod after = advance(before);
        displaced = displaced.plus(after);
        if (after.runsAgain()) {
            starting.add(key);
        }
        if (after.obstruction() == null || after.obstruction().obstacle().isFinal()) {
            waiting.remove(key);
        }
        return after.runsAgain() || (before.node() == null && after.node() != null);
    }

    private DisplacedPod advance(DisplacedPod start) {
        DisplacedPod pod = start.replacement() != null
                ? start
                : refusalByController(start).map(start::stoppedBy).orElseGet(() -> admission.create(start));
        Pod replacement = pod.replacement();
        if (replacement == null) {
            return pod;
        }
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
        return volumes.attach(placed, oldPodRemains(placed))
                .map(placed::stoppedBy)
                .orElse(placed);
    }

    private Optional<Obstruction> refusalByController(DisplacedPod pod) {
        if (pod.pod().owner() == null) {
            return Optional.of(NO_CONTROLLER);
        }
        return jobs.refusalOf(pod.pod())
                .or(() -> waitForTheOldPod(pod.pod()).filter(waits -> oldPodRemains(pod)))
                .or(() -> StatefulSetOrder.predecessorsOf(pod, cluster().catalog())
                        .filter(this::isUnready)
                        .findFirst()
                        .map(StatefulSetOrder::waitingFor));
    }

    private Optional<Obstruction> waitForTheOldPod(Pod pod) {
        if (pod.owner() != null && pod.owner().kind().equals(Kind.StatefulSet.name())) {
            return Optional.of(STATEFUL_SET_WAITS);
        }
        return JobRetries.retriesOf(pod, cluster().catalog())
                .filter(Job.Retries::waitsUntilStopped)
                .map(waits -> JOB_WAITS);
    }

    /** An evicted pod stays Terminating while its Node exists, is not out of service, and has no kubelet that answers. */
    private boolean oldPodRemains(DisplacedPod pod) {
        Node node = cluster().nodes().get(pod.from());
        return node != null && node.readyIs(Condition.Status.Unknown) && !node.isOutOfService();
    }

    private boolean isUnready(ObjectKey key) {
        DisplacedPod moved = displaced.get(key);
        if (moved != null) {
            return !moved.runsAgain() || !moved.comesBackReady();
        }
        Pod pod = cluster().pods().get(key);
        return pod != null && !pod.isReady();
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
        if (starting.remove(key)) {
            displaced = displaced.plus(get(key).replacedBy(Objects.requireNonNull(get(key).replacement())));
            volumes.detach(victim);
            waiting.add(key);
        } else if (nowPlaced.containsKey(victim.key())) {
            nowPlaced = nowPlaced.minus(victim.key());
            countReady(victim, -1);
        } else if (!victim.isTiedToItsNode() && victim.deletedAt() == null) {
            displace(new DisplacedPod(victim, Simulation.Cause.Preempted));
        }
    }

    private void stopOtherPodsOfJob(Pod failed) {
        for (Pod sibling : workloads.of(workloads.workloadOf(failed))) {
            if (!Objects.equals(sibling.owner(), failed.owner())) {
                continue;
            }
            DisplacedPod earlier = displaced.get(sibling.key());
            Pod running = cluster()
                    .pods()
                    .get(earlier == null ? sibling.key() : DisplacedPod.replacementKeyOf(sibling.key()));
            if (running != null && isOnAWorkingNode(running)) {
                evict(running, Simulation.Cause.JobFailed);
            } else if (earlier != null && earlier.replacement() != null) {
                admission.release(earlier.replacement());
                displaced = displaced.plus(new DisplacedPod(earlier.pod(), earlier.cause()));
                waiting.add(sibling.key());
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
        Pod replacement = Objects.requireNonNull(pod.replacement());
        String refusal = rescheduler.refusalOf(replacement);
        ScaleUp scaleUp = rescheduler.scaleUpOf(replacement);
        return pod.stoppedBy(new Obstruction(
                Simulation.Obstacle.NoRoom,
                scaleUp == null ? refusal : scaleUp.inSentences() + " " + refusal,
                NO_ROOM.fix(),
                scaleUp));
    }
}
