package io.plimsoll.service.query.workload;

import static io.plimsoll.service.query.ListFilters.allows;
import static io.plimsoll.service.query.ParameterValues.flag;
import static io.plimsoll.service.query.ParameterValues.text;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.plimsoll.analysis.workload.ObservedWorkload;
import io.plimsoll.analysis.workload.PodCreation;
import io.plimsoll.analysis.workload.WorkloadDiagnosis;
import io.plimsoll.analysis.workload.WorkloadInventory;
import io.plimsoll.decode.document.Field;
import io.plimsoll.model.Plural;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.service.query.NamespaceQuery;
import io.plimsoll.service.query.Paging;
import io.plimsoll.service.query.PlacementRunner;
import io.plimsoll.service.query.Require;
import io.plimsoll.service.query.pod.PodListDiagnoser;
import io.plimsoll.service.source.EventSource;
import io.plimsoll.service.view.ClusterView;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which workloads are there, and which of them are unhealthy? It may wait for Events from the API server. */
@Singleton
public final class WorkloadListQuery {

    private static final String LIST = "workloads";

    public record Filter(
            @Nullable String namespace, @Nullable String kind, boolean onlyUnhealthy) {

        public static Filter of(@Nullable Field namespace, @Nullable Field kind, @Nullable Field unhealthy) {
            return new Filter(
                    text(namespace), kind == null ? null : WorkloadKindNames.required(kind.text()), flag(unhealthy));
        }
    }

    public record WorkloadList(
            List<WorkloadRow> items,
            List<String> warnings,
            @JsonProperty("continue") @Nullable String next) {}

    private final EventSource events;
    private final PlacementRunner runner;

    public WorkloadListQuery(EventSource events, PlacementRunner runner) {
        this.events = events;
        this.runner = runner;
    }

    public WorkloadList answer(ClusterView view, Filter filter, Paging paging) {
        Cluster cluster = Require.syncedCluster(view);
        WorkloadInventory inventory = new WorkloadInventory(cluster);
        Stream<ObservedWorkload> workloads = filter.namespace() == null
                ? inventory.from(
                        paging.lastKey(LIST).map(key -> key.split(" ", 2)[0]).orElse(""))
                : inventory.in(filter.namespace());
        PodListDiagnoser pods = new PodListDiagnoser(
                view,
                pod -> pod.owner() != null,
                filter.namespace() == null && filter.kind() == null && paging.isLongFirstPage(),
                events,
                runner);
        WorkloadEvents ownEvents = new WorkloadEvents(events);
        Set<Kind> unknownKinds = view.freshness().unknownKinds();
        // Only the rows are kept, so the lists of pods do not outlive their namespace.
        Stream<Map.Entry<String, WorkloadRow>> rows = workloads
                .filter(workload -> allows(filter.kind(), workload.kind()))
                .dropWhile(workload -> paging.lastKey(LIST)
                        .filter(last -> workload.position().compareTo(last) <= 0)
                        .isPresent())
                .map(workload -> Map.entry(
                        workload.position(),
                        WorkloadRow.of(WorkloadDiagnosis.of(
                                new PodCreation(workload, cluster, unknownKinds, ownEvents),
                                pods::problemsOf,
                                view.now()))));
        Paging.Page<Map.Entry<String, WorkloadRow>> page = paging.page(
                LIST,
                rows,
                Map.Entry::getKey,
                row -> !filter.onlyUnhealthy() || row.getValue().health() == WorkloadDiagnosis.Health.Unhealthy);
        return new WorkloadList(
                page.items().stream().map(Map.Entry::getValue).toList(), warnings(view, filter), page.next());
    }

    private static List<String> warnings(ClusterView view, Filter filter) {
        List<String> unknown = WorkloadInventory.KINDS.stream()
                .filter(view.freshness().unknownKinds()::contains)
                .filter(kind -> allows(filter.kind(), kind.name()))
                .map(Kind::name)
                .toList();
        List<String> general = NamespaceQuery.listWarnings(view, filter.namespace());
        return unknown.isEmpty()
                ? general
                : Stream.concat(
                                general.stream(),
                                Stream.of("The cluster's " + Plural.listed(unknown)
                                        + " objects are unknown, so such a workload is listed only if it has pods."))
                        .toList();
    }
}
