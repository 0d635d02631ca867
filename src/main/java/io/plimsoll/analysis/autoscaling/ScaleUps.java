package io.plimsoll.analysis.autoscaling;

import io.plimsoll.engine.devices.ClaimRelease;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.engine.workloads.WorkloadPlacement;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Selector;
import io.plimsoll.model.autoscaling.ScaleUp;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Events;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Pod;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Asks the autoscalers about single pods and workloads.
 *
 * @param assumesGrowth pools count as able to grow even if no autoscaler is seen
 */
public record ScaleUps(Placer placer, String ownTaintKey, boolean assumesGrowth) {

    private static final int MAX_COMPETING_PODS = 30;

    /** Where a Pending pod would go and, if nowhere, whether a node would come for it. */
    public WorkloadPlacement place(Pod pending, Events events, Instant now) {
        WorkloadPlacement placement = placer.place(pending);
        return placement.fits()
                ? placement
                : placement.with(AutoscalerEvents.addTo(
                                forPod(pending)
                                        .map(alone -> amongPendingPods(pending, alone))
                                        .orElse(null),
                                events,
                                placer.cluster(),
                                now)
                        .orElse(null));
    }

    /** If a pool's limit is too low for all Pending pods, nobody can tell which of them get the new nodes. */
    private ScaleUp amongPendingPods(Pod pod, ScaleUp alone) {
        List<Pod> others = alone.is(ScaleUp.Answer.Yes)
                ? waitingForNodes(placer.cluster())
                        .filter(other -> !other.key().equals(pod.key()))
                        .toList()
                : List.of();
        if (others.isEmpty()) {
            return alone;
        }
        ScaleUpPlacer all = new ScaleUpPlacer(placer, ownTaintKey);
        others.stream().limit(MAX_COMPETING_PODS).forEach(other -> all.placeAll(List.of(other)));
        if (all.placeAll(List.of(pod))
                .filter(last -> !last.is(ScaleUp.Answer.Yes))
                .isPresent()) {
            return ScaleUp.of(
                    ScaleUp.Answer.Unknown,
                    alone.pool(),
                    alone.reason()
                            + " But that may not be enough for all %d Pending pods, and the others may get the new nodes."
                                    .formatted(others.size() + 1));
        }
        return others.size() > MAX_COMPETING_PODS ? alone.withoutCounting(others.size() - MAX_COMPETING_PODS) : alone;
    }

    static Stream<Pod> waitingForNodes(Cluster cluster) {
        return cluster.pods().values().stream()
                .filter(pod -> pod.nodeName() == null
                        && pod.status().unscheduled() != null
                        && !pod.isFinished()
                        && mayGetANode(pod));
    }

    private static boolean mayGetANode(Pod pod) {
        return !pod.isTiedToItsNode()
                && pod.constraints().gates().isEmpty()
                && pod.status().nominatedNodeName() == null;
    }

    /** For a pod that fits on no node. Empty without an autoscaler, or if the pod waits for something else. */
    private Optional<ScaleUp> forPod(Pod pod) {
        return applies() && mayGetANode(pod)
                ? Optional.of(new Autoscalers(placer, ownTaintKey, Set.of())
                        .optionFor(pod, placer.cluster())
                        .scaleUp())
                : Optional.empty();
    }

    /** For that many copies of a pod, in place of the pods that {@code replaced} selects. Volumes are left out. */
    public Optional<ScaleUp> forReplicas(Pod pod, int replicas, Selector replaced) {
        if (!applies()) {
            return Optional.empty();
        }
        String namespace = pod.key().namespace();
        Cluster cluster = placer.cluster();
        for (Pod old : cluster.pods()
                .in(namespace)
                .filter(each -> replaced.matches(each.labels()))
                .toList()) {
            cluster = ClaimRelease.afterDeleting(old.key(), cluster.withoutPod(old.key()));
        }
        Pod template = withoutVolumes(pod);
        return new ScaleUpPlacer(placer.on(cluster), ownTaintKey)
                .placeAll(IntStream.range(0, Math.min(replicas, Autoscalers.MAX_NEW_NODES))
                        .mapToObj(index -> template.replacement(
                                new ObjectKey(namespace, pod.key().name() + " " + index)))
                        .toList());
    }

    /** Whether the pod could get a new node on which the label has another value. */
    public boolean mayAddNodeOutside(Pod pod, String label, String value) {
        Constraints constraints = pod.constraints();
        Selector elsewhere =
                new Selector(List.of(new Selector.Requirement(label, Selector.Operator.NotIn, Set.of(value))));
        List<Constraints.NodeTerm> terms = Objects.requireNonNullElse(
                        constraints.nodeAffinity().required(),
                        List.of(new Constraints.NodeTerm(Selector.EVERYTHING, Selector.EVERYTHING)))
                .stream()
                .map(term -> new Constraints.NodeTerm(term.labels().and(elsewhere), term.fields()))
                .toList();
        Pod moved = pod.withSpec(
                pod.resources(),
                constraints.withNodes(constraints.nodeSelector(), new Constraints.NodeAffinity(terms, List.of())));
        return forPod(withoutVolumes(moved))
                .filter(scaleUp -> scaleUp.is(ScaleUp.Answer.Yes))
                .isPresent();
    }

    private boolean applies() {
        return assumesGrowth || Autoscalers.areSeenIn(placer.cluster());
    }

    private static Pod withoutVolumes(Pod pod) {
        return pod.withSpec(
                pod.resources(), pod.constraints().withVolumes(new Constraints.Volumes(List.of(), List.of(), false)));
    }
}
