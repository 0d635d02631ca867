package io.plimsoll.engine.workloads;

import io.plimsoll.engine.scheduler.NodeVerdict;
import io.plimsoll.engine.scheduler.filter.Blocker;
import io.plimsoll.model.cluster.Pods;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodResources;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.quantity.Resources;
import io.plimsoll.model.workload.WorkloadKind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Looks for a change to a workload with which all of its replicas fit. The change that makes room for the next replica
 * is often not enough, so each change is tried out before it is advised.
 */
final class PlacementAdvice {
    private static final int MAX_ROUNDS = 4;

    /** Replicas times nodes. A larger workload is not tried out, because that takes some fifteen placements. */
    private static final long MAX_TRIAL_SIZE = 200_000;

    private static final long MEBIBYTE = 1 << 20;

    private final PlacementState withoutWorkload;
    private final DesiredWorkload desired;
    private final Set<String> changes = new LinkedHashSet<>();
    private final List<String> lacking = new ArrayList<>();
    private Pod pod;

    private PlacementAdvice(PlacementState end, DesiredWorkload desired) {
        this.desired = desired;
        pod = desired.podFactory().admitted();
        withoutWorkload = end.fork();
        Pods pods = end.scheduling().cluster().pods();
        desired.keptPods().values().forEach(withoutWorkload::remove);
        IntStream.range(0, desired.count())
                .mapToObj(index -> pods.get(desired.podFactory().pod(index).key()))
                .filter(Objects::nonNull)
                .forEach(withoutWorkload::remove);
    }

    /** Replaces the advice for the first replica that does not fit. {@code end} has every workload placed. */
    static ReplicaResults improve(PlacementState end, DesiredWorkload desired, ReplicaResults results) {
        PlacementFailure failure = results.failure();
        if (failure == null || failure.nearestMisses() == null || desired.count() == 1) {
            return results;
        }
        Optional<String> forAll = (long) desired.count() * end.scheduling().size() <= MAX_TRIAL_SIZE
                ? new PlacementAdvice(end, desired).search(failure)
                : Optional.empty();
        String fewer = fewerReplicas(desired, results.placed());
        String advice;
        if (forAll.isPresent()) {
            advice = "To fit all %d replicas, %s.%s"
                    .formatted(desired.count(), forAll.get(), fewer.isEmpty() ? "" : " Or " + fewer + ".");
        } else if (results.waiting().size() == 1) {
            advice = failure.smallestChange();
        } else {
            advice = "%s That helps only one of the %d replicas that do not fit.%s"
                    .formatted(
                            failure.smallestChange(),
                            results.waiting().size(),
                            fewer.isEmpty() ? "" : " To fit them all, add nodes, or " + fewer + ".");
        }
        return results.withFailure(
                new PlacementFailure(failure.message(), advice, failure.nearestMisses(), failure.preemption()));
    }

    private static String fewerReplicas(DesiredWorkload desired, int placed) {
        if (placed == 0 || desired.workload().kind() == WorkloadKind.DaemonSet) {
            return "";
        }
        String field = desired.workload().kind().isLongRunning() ? "replicas" : "parallelism";
        return "lower "
                + (desired.countFrom() == WorkloadPlacement.ReplicasFrom.autoscaler
                        ? "the autoscaler's minReplicas"
                        : field)
                + " to " + placed;
    }

    /** Removes what keeps a replica from its nearest miss, and repeats that for the replica that fails next. */
    private Optional<String> search(PlacementFailure first) {
        PlacementFailure failure = first;
        for (int round = 0; round < MAX_ROUNDS; round++) {
            List<NodeVerdict> misses = failure.nearestMisses();
            if (misses == null || misses.isEmpty() || !relax(misses.get(0))) {
                return Optional.empty();
            }
            Optional<PlacementFailure> next = failureOf(withRequests(1));
            if (next.isEmpty()) {
                lowerRequests();
                return Optional.of(String.join(", and ", changes)).filter(text -> !text.isEmpty());
            }
            failure = next.get();
        }
        return Optional.empty();
    }

    /** False if no change to the pod template helps on that node. */
    private boolean relax(NodeVerdict miss) {
        Node node = withoutWorkload.scheduling().node(miss.name()).orElseThrow().node();
        int before = changes.size() + lacking.size();
        for (Blocker blocker : miss.blockers()) {
            Blocker.Shortfall shortfall = blocker.shortfall();
            if (shortfall == null) {
                RelaxedConstraint.of(blocker, pod.constraints(), node).ifPresent(relaxed -> {
                    changes.add(relaxed.change());
                    pod = pod.withSpec(pod.resources(), relaxed.constraints());
                });
            } else if (steps(shortfall.resource()) > 1 && !lacking.contains(shortfall.resource())) {
                lacking.add(shortfall.resource());
            }
        }
        return changes.size() + lacking.size() > before;
    }

    /** Finds the largest requests that fit, by bisection. Several lacking resources are lowered in proportion. */
    private void lowerRequests() {
        if (lacking.isEmpty() || failureOf(pod).isEmpty()) {
            return;
        }
        long fits = 1;
        long tooMuch = steps(lacking.get(0));
        while (tooMuch - fits > 1) {
            long middle = fits + (tooMuch - fits) / 2;
            if (canPlaceAll(withRequests(middle))) {
                fits = middle;
            } else {
                tooMuch = middle;
            }
        }
        Resources lowered = withRequests(fits).resources().requests();
        for (String resource : lacking) {
            changes.add("lower the %s request from %s to %s"
                    .formatted(
                            resource,
                            ResourceNames.describe(
                                    resource, pod.resources().requests().quantity(resource)),
                            lowered.quantity(resource).exactly(ResourceNames.isBytes(resource))));
        }
    }

    /** The pod with so many steps of the first lacking resource. */
    private Pod withRequests(long steps) {
        PodResources resources = pod.resources();
        ResourceList requests = resources.requests().toResourceList();
        for (String resource : lacking) {
            long own = Math.max(1, (long) ((double) steps * steps(resource) / steps(lacking.get(0))));
            requests = requests.with(resource, ResourceNames.quantity(resource, own * step(resource)));
        }
        return pod.withSpec(resources.withRequests(Resources.of(requests)), pod.constraints());
    }

    private long steps(String resource) {
        return Math.floorDiv(pod.resources().requests().get(resource) - 1, step(resource)) + 1;
    }

    /** A request is advised in millicores, mebibytes or whole devices. */
    private static long step(String resource) {
        return ResourceNames.isBytes(resource) ? MEBIBYTE : 1;
    }

    private boolean canPlaceAll(Pod template) {
        ReplicaPlacer trial = trialOf(template);
        return IntStream.range(0, desired.count())
                .allMatch(index -> trial.schedule(index).isPresent());
    }

    private Optional<PlacementFailure> failureOf(Pod template) {
        ReplicaPlacer trial = trialOf(template);
        return IntStream.range(0, desired.count())
                .filter(index -> trial.schedule(index).isEmpty())
                .boxed()
                .findFirst()
                .map(trial::failure);
    }

    private ReplicaPlacer trialOf(Pod template) {
        return new ReplicaPlacer(withoutWorkload.fork(), desired.withTemplate(template, withoutWorkload.scheduling()));
    }
}
