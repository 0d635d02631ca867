package io.plimsoll.cli.source;

import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.node.Node;
import io.plimsoll.service.view.ClusterView;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a command asks, in the two forms that can answer it. Both end in the same query.
 *
 * @param kinds the only ones that are listed from a live cluster
 * @param needsKubeletSettings the nodes whose kubelets are asked, if Plimsoll may ask any
 * @param local returns the record that the route would return
 * @param remote returns the route's JSON
 */
public record Question(
        Set<Kind> kinds,
        Predicate<Node> needsKubeletSettings,
        BiFunction<Queries, ClusterView, Object> local,
        Function<RemotePlimsoll, String> remote) {

    public static final Set<Kind> KINDS_FOR_READINESS =
            Set.of(Kind.Node, Kind.Pod, Kind.Lease, Kind.DaemonSet, Kind.NodeReadinessRule, Kind.ResourceSlice);

    public static final Set<Kind> KINDS_FOR_ONE_NODE = Stream.concat(
                    KINDS_FOR_READINESS.stream(), Stream.of(Kind.NodeResourceTopology, Kind.ResourceClaim))
            .collect(Collectors.toUnmodifiableSet());

    /** A placement, and so any answer that includes one, can depend on every kind. */
    public static final Set<Kind> ALL_KINDS = Set.of(Kind.values());

    public static final Predicate<Node> NO_KUBELETS = node -> false;
    public static final Predicate<Node> ALL_KUBELETS = node -> true;
}
