package io.plimsoll.service.query;

import io.plimsoll.analysis.workload.WorkloadInventory;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.schema.Spelling;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.service.view.ClusterView;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Does this namespace exist? A list that is filtered by a mistyped one is empty, which looks like good news. */
@Singleton
public final class NamespaceQuery {

    /** {@code terminating} is null if only the namespace's pods or workloads are known. */
    public record NamespaceDetail(String name, @Nullable Boolean terminating) {}

    public NamespaceDetail answer(ClusterView view, String name) {
        Cluster cluster = Require.syncedCluster(view);
        if (cluster.namespaces().containsKey(name)) {
            return new NamespaceDetail(name, cluster.namespace(name).terminating());
        }
        if (isInUse(cluster, name)) {
            return new NamespaceDetail(name, null);
        }
        throw new NoAnswerException(
                NoAnswerException.Reason.NOT_FOUND,
                knowsNamespaces(view)
                        ? noSuchNamespace(cluster, name)
                        : "No pod or workload is in a namespace named " + Field.quote(name)
                                + ". Whether it exists is unknown, because the Namespace objects were not read.");
    }

    /** Present if a list's filter names a namespace that is known not to exist. */
    public static Optional<String> filterWarning(ClusterView view, @Nullable String namespace) {
        Cluster cluster = view.cluster();
        return Optional.ofNullable(namespace)
                .filter(name -> !name.isEmpty() && knowsNamespaces(view))
                .filter(name -> !cluster.namespaces().containsKey(name) && !isInUse(cluster, name))
                .map(name -> noSuchNamespace(cluster, name));
    }

    /** The view's warnings, after the one about the filter. */
    public static List<String> listWarnings(ClusterView view, @Nullable String namespace) {
        return Stream.concat(filterWarning(view, namespace).stream(), view.warnings().stream())
                .toList();
    }

    /** Every cluster has namespaces, so a source without any has left them out. */
    private static boolean knowsNamespaces(ClusterView view) {
        return !view.cluster().namespaces().isEmpty()
                && !view.freshness().unknownKinds().contains(Kind.Namespace);
    }

    private static boolean isInUse(Cluster cluster, String name) {
        return cluster.pods().in(name).findAny().isPresent()
                || new WorkloadInventory(cluster).in(name).findAny().isPresent();
    }

    private static String noSuchNamespace(Cluster cluster, String name) {
        return "There is no namespace named " + Field.quote(name) + "."
                + Spelling.closest(name, cluster.namespaces().keySet())
                        .map(closest -> " Did you mean " + closest + "?")
                        .orElse("");
    }
}
