package io.plimsoll.service.query.pod;

import static io.plimsoll.service.query.ListFilters.allows;
import static io.plimsoll.service.query.ParameterValues.oneOf;
import static io.plimsoll.service.query.ParameterValues.selector;
import static io.plimsoll.service.query.ParameterValues.text;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import io.plimsoll.analysis.diagnosis.PodProblem;
import io.plimsoll.analysis.diagnosis.ProblemCode;
import io.plimsoll.decode.document.Field;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Selector;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.service.query.NamespaceQuery;
import io.plimsoll.service.query.Paging;
import io.plimsoll.service.query.PlacementRunner;
import io.plimsoll.service.query.Require;
import io.plimsoll.service.source.EventSource;
import io.plimsoll.service.view.ClusterView;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which pods are there, and which of them have problems? It may wait for Events from the API server. */
@Singleton
public final class PodListQuery {
    /**
     * An empty {@code node} selects the pods that have none. {@code owner} is a pod's workload or its own controller.
     * {@code problems} is given each pod's problem codes.
     */
    public record Filter(
            Selector labels,
            @Nullable String namespace,
            @Nullable String node,
            @Nullable String owner,
            Pod.@Nullable Phase phase,
            Predicate<List<ProblemCode>> problems) {

        public static Filter of(
                @Nullable Field labelSelector,
                @Nullable Field namespace,
                @Nullable Field node,
                @Nullable Field owner,
                @Nullable Field phase,
                @Nullable Field problem) {
            return new Filter(
                    selector(labelSelector),
                    text(namespace),
                    text(node),
                    ownerName(owner),
                    oneOf(phase, Pod.Phase.values()),
                    having(problem));
        }

        private static @Nullable String ownerName(@Nullable Field owner) {
            if (owner != null && !owner.text().matches("[A-Z][^/]*/[^/]+")) {
                throw owner.invalid("must be written as in a pod's row, such as Deployment/web");
            }
            return text(owner);
        }

        private static Predicate<List<ProblemCode>> having(@Nullable Field problem) {
            if (problem == null) {
                return codes -> true;
            }
            if (problem.text().equals("any")) {
                return codes -> !codes.isEmpty();
            }
            ProblemCode code = problem.oneOf(ProblemCode.values());
            return codes -> codes.contains(code);
        }

        boolean selects(Pod pod, Catalog catalog) {
            return labels.matches(pod.labels())
                    && allows(node, Objects.requireNonNullElse(pod.nodeName(), ""))
                    && allows(phase, pod.status().phase())
                    && (owner == null
                            || owner.equals(catalog.workloadNameOf(pod))
                            || owner.equals(String.valueOf(pod.owner())));
        }
    }

    /** Each row is created while the answer is written. */
    @JsonPropertyOrder("items")
    public record PodList(
            @JsonSerialize(as = Iterable.class) Iterable<PodRow> items,
            List<String> warnings,
            @JsonProperty("continue") @Nullable String next) {}

    /** These are found before the answer is written, because finding them can wait for the API server. */
    private record Problems(List<ProblemCode> codes, boolean uncertain) {
        static final Problems NONE = new Problems(List.of(), false);
    }

    private final EventSource events;
    private final PlacementRunner runner;

    public PodListQuery(EventSource events, PlacementRunner runner) {
        this.events = events;
        this.runner = runner;
    }

    public PodList answer(ClusterView view, Filter filter, Paging paging) {
        Cluster cluster = Require.syncedCluster(view);
        Predicate<Pod> selected = pod -> filter.selects(pod, cluster.catalog());
        PodListDiagnoser diagnoser = new PodListDiagnoser(
                view, selected, filter.namespace() == null && paging.isLongFirstPage(), events, runner);
        Stream<Pod> pods = filter.namespace() == null
                ? cluster.pods().values().stream()
                : cluster.pods().in(filter.namespace());
        // Nothing is kept for a healthy pod, so that many callers can list a large cluster at once.
        Map<ObjectKey, Problems> broken = new HashMap<>();
        Paging.Page<Pod> page = paging.page("pods", pods, PodListQuery::position, pod -> {
            if (!selected.test(pod)) {
                return false;
            }
            List<PodProblem> found = diagnoser.problemsOf(pod);
            if (!found.isEmpty()) {
                broken.put(
                        pod.key(),
                        new Problems(PodRow.codesOf(found), found.get(0).uncertain()));
            }
            return filter.problems()
                    .test(broken.getOrDefault(pod.key(), Problems.NONE).codes());
        });
        return new PodList(
                () -> page.items().stream()
                        .map(pod -> row(pod, cluster, broken.getOrDefault(pod.key(), Problems.NONE)))
                        .iterator(),
                NamespaceQuery.listWarnings(view, filter.namespace()),
                page.next());
    }

    private static PodRow row(Pod pod, Cluster cluster, Problems problems) {
        return PodRow.of(pod, cluster.catalog(), problems.codes(), problems.uncertain());
    }

    private static String position(Pod pod) {
        return pod.key().namespace() + " " + pod.key().name();
    }
}
