package io.plimsoll.service.query.pod;

import io.plimsoll.analysis.diagnosis.Diagnosis;
import io.plimsoll.analysis.diagnosis.Lookups;
import io.plimsoll.analysis.diagnosis.PendingFit;
import io.plimsoll.analysis.diagnosis.PodProblem;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.engine.workloads.QueuedPod;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Events;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.service.query.PlacementRunner;
import io.plimsoll.service.source.EventSource;
import io.plimsoll.service.view.ClusterView;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Diagnoses the pods of one list, in key order. It loads Events and evaluates the queue only when a pod needs them. */
public final class PodListDiagnoser {

    private final ClusterView view;
    private final PodListEvents events;
    private final PlacementRunner runner;
    private final Lookups lookups;
    private @Nullable Map<ObjectKey, String> notFitting;

    /** With {@code wholeCluster}, the list is expected to reach most of the listed pods in all namespaces. */
    public PodListDiagnoser(
            ClusterView view, Predicate<Pod> listed, boolean wholeCluster, EventSource source, PlacementRunner runner) {
        this.view = view;
        this.runner = runner;
        events = new PodListEvents(view, listed, wholeCluster, source);
        lookups = new Lookups(
                view.freshness().unknownKinds(),
                claim -> Events.NONE,
                wholeCluster ? readyNodesIn(view.cluster()) : Set.of());
    }

    private static Set<String> readyNodesIn(Cluster cluster) {
        return cluster.nodes().values().stream()
                .filter(node -> node.readyIs(Condition.Status.True))
                .map(Node::name)
                .collect(Collectors.toSet());
    }

    public List<PodProblem> problemsOf(Pod pod) {
        return new Diagnosis(pod, view.cluster(), events.of(pod), null, fitOf(pod), lookups, view.now()).problems();
    }

    /**
     * A row shows only problem codes. If the scheduler has marked the pod unschedulable, checking where it fits changes
     * none of them.
     */
    private @Nullable PendingFit fitOf(Pod pod) {
        Pod.Unscheduled reported = pod.status().unscheduled();
        if (pod.nodeName() != null || (reported != null && !reported.reason().equals("SchedulingGated"))) {
            return null;
        }
        if (notFitting == null) {
            notFitting = runner.tryRun(view, PodListDiagnoser::notFittingIn).orElse(Map.of());
        }
        String reason = notFitting.get(pod.key());
        return reason == null ? null : PendingFit.notFitting(reason);
    }

    private static Map<ObjectKey, String> notFittingIn(Placer placer) {
        return placer.queue()
                .filter(queued ->
                        queued.state() == QueuedPod.State.Unschedulable || queued.state() == QueuedPod.State.Nominated)
                .collect(Collectors.toMap(
                        queued -> new ObjectKey(queued.namespace(), queued.name()), QueuedPod::reason));
    }
}
