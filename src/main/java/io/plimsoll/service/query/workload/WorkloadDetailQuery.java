package io.plimsoll.service.query.workload;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.plimsoll.analysis.workload.ObservedWorkload;
import io.plimsoll.analysis.workload.PodCreation;
import io.plimsoll.analysis.workload.PodProblemGroup;
import io.plimsoll.analysis.workload.WorkloadDiagnosis;
import io.plimsoll.analysis.workload.WorkloadInventory;
import io.plimsoll.analysis.workload.WorkloadProblem;
import io.plimsoll.decode.document.Field;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.ObjectReference;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Event;
import io.plimsoll.model.cluster.Events;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.service.query.NoAnswerException;
import io.plimsoll.service.query.PlacementRunner;
import io.plimsoll.service.query.Require;
import io.plimsoll.service.query.pod.PodDetailQuery;
import io.plimsoll.service.query.pod.PodListDiagnoser;
import io.plimsoll.service.source.EventSource;
import io.plimsoll.service.view.ClusterView;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Why is this workload unhealthy? It waits for Events from the API server. */
@Singleton
public final class WorkloadDetailQuery {

    private static final int MAX_EVENT_LOOKUPS = 4;
    private static final int MAX_EVENTS = 20;

    /**
     * One workload, with what is wrong with it.
     *
     * @param owner the controller above it, such as a ReplicaSet's Deployment
     * @param events the newest of its own, and of the ReplicaSets or Jobs that should have pods
     */
    public record WorkloadDetail(
            @JsonUnwrapped WorkloadRow row,
            @Nullable ObjectReference owner,
            List<WorkloadProblem> problems,
            List<PodProblemGroup> podProblems,
            List<Event> events,
            @Nullable String eventsUnavailable,
            List<String> warnings) {}

    private final EventSource events;
    private final PlacementRunner runner;
    private final PodDetailQuery podDetail;

    public WorkloadDetailQuery(EventSource events, PlacementRunner runner, PodDetailQuery podDetail) {
        this.events = events;
        this.runner = runner;
        this.podDetail = podDetail;
    }

    public WorkloadDetail answer(ClusterView view, String kind, ObjectKey key) {
        Cluster cluster = Require.syncedCluster(view);
        ObservedWorkload workload =
                new WorkloadInventory(cluster).find(kind, key).orElseThrow(() -> notFound(view, kind, key));
        Set<ObjectKey> own = workload.pods().stream().map(Pod::key).collect(Collectors.toSet());
        PodListDiagnoser pods = new PodListDiagnoser(view, pod -> own.contains(pod.key()), false, events, runner);
        WorkloadEvents ownEvents = new WorkloadEvents(events);
        WorkloadDiagnosis diagnosis = WorkloadDiagnosis.of(
                new PodCreation(workload, cluster, view.freshness().unknownKinds(), ownEvents),
                pods::problemsOf,
                view.now());
        List<Event> all = Events.of(workload.activeControllers()
                        .limit(MAX_EVENT_LOOKUPS)
                        .flatMap(controller -> ownEvents.apply(controller.kind(), controller.key()).items().stream()))
                .items();
        return new WorkloadDetail(
                WorkloadRow.of(diagnosis),
                workload.owner().orElse(null),
                diagnosis.problems(),
                PodProblemGroup.of(diagnosis.podProblems(), pod -> podDetail.problemsOf(view, pod)),
                all.subList(Math.max(0, all.size() - MAX_EVENTS), all.size()),
                ownEvents.firstFailure().orElse(null),
                view.warnings());
    }

    private static NoAnswerException notFound(ClusterView view, String kind, ObjectKey key) {
        String name = kind + " " + Field.quote(key.toString());
        boolean isKnown = WorkloadInventory.KINDS.stream()
                .anyMatch(watched -> watched.name().equals(kind)
                        && !view.freshness().unknownKinds().contains(watched));
        return new NoAnswerException(
                NoAnswerException.Reason.NOT_FOUND,
                isKnown
                        ? "There is no " + name + "."
                        : "No pod or Job belongs to a " + name + ", and the objects of that kind are unknown.");
    }
}
