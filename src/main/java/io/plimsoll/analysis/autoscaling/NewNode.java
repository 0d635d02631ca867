package io.plimsoll.analysis.autoscaling;

import io.plimsoll.analysis.readiness.TaintSignals;
import io.plimsoll.engine.scheduler.state.Topology;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.device.ResourceSlice;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.node.Images;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.NodeAnnotations;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.quantity.Resources;
import io.plimsoll.model.storage.CsiNode;
import io.plimsoll.model.workload.DaemonSet;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A node that a simulation adds.
 *
 * @param like the node or NodeClaim that it is modelled on
 * @param daemonPods the DaemonSet and static pods that it gets a copy of
 * @param devices the ResourceSlices that it gets a copy of
 */
public record NewNode(
        String like,
        Node node,
        List<Pod> daemonPods,
        @Nullable CsiNode attachLimits,
        List<ResourceSlice> devices) {

    /** Smallest first. A node with devices counts as larger than any without. */
    static final Comparator<Resources> BY_SIZE = Comparator.<Resources>comparingLong(
                    capacity -> capacity.names().stream()
                            .filter(ResourceNames::isExtended)
                            .mapToLong(capacity::get)
                            .sum())
            .thenComparingLong(capacity -> capacity.get(ResourceNames.CPU))
            .thenComparingLong(capacity -> capacity.get(ResourceNames.MEMORY) >> 30);

    private static final NodeAnnotations NO_ANNOTATIONS =
            new NodeAnnotations(Set.of(), Set.of(), Set.of(), Set.of(), false, false);

    /** A copy of a node of {@code originals}, with only its permanent taints, and a name that {@code cluster} lacks. */
    public static NewNode copyOf(Node template, Cluster originals, Cluster cluster, String ownTaintKey) {
        InstanceType type = InstanceType.of(template);
        return of(
                        type,
                        freeName(template.name(), cluster),
                        template.labels(),
                        permanentTaints(template, ownTaintKey),
                        type.allocatable())
                .withDaemonPodsOf(originals, daemonPod -> true);
    }

    /** Ready, and without images or pods. */
    static NewNode of(
            InstanceType type, String name, Map<String, String> labels, List<Taint> taints, Resources allocatable) {
        Map<String, String> named = new HashMap<>(labels);
        named.put(Topology.HOSTNAME, name);
        Node node = new Node(
                name,
                "",
                "",
                null,
                null,
                Map.copyOf(named),
                NO_ANNOTATIONS,
                false,
                taints,
                List.of(),
                type.capacity(),
                allocatable,
                List.of(new Condition(Condition.READY, Condition.Status.True, "", "", null, null)),
                type.reported(),
                Images.NONE);
        return new NewNode(type.name(), node, List.of(), null, List.of());
    }

    /** It has spaces, so it cannot clash with a real node's. */
    public static String freeName(String like, Cluster cluster) {
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> like + " (new " + number + ")")
                .filter(name -> !cluster.nodes().containsKey(name))
                .findFirst()
                .orElseThrow();
    }

    public static boolean isSimulated(Node node) {
        return node.name().contains(" ");
    }

    static List<Taint> permanentTaints(Node node, String ownTaintKey) {
        return node.taints().stream()
                .filter(taint -> TaintSignals.isPermanentAndNotOwn(taint, ownTaintKey))
                .toList();
    }

    /** Takes the attach limits and the devices of its model in {@code source}, and one pod of each of its DaemonSets that is wanted. */
    NewNode withDaemonPodsOf(Cluster source, Predicate<Pod> wanted) {
        Set<List<String>> daemonSets = new HashSet<>();
        List<Pod> pods = source.occupancyOf(like)
                .unfinished()
                .filter(pod -> pod.isTiedToItsNode() && wanted.test(pod))
                .filter(pod ->
                        pod.isStatic() || daemonSets.add(List.of(pod.key().namespace(), Objects.toString(pod.owner()))))
                .toList();
        return new NewNode(
                like,
                node,
                pods,
                source.catalog().csiNode(like).orElse(null),
                source.catalog().devices().localSlices(like));
    }

    /** Without the pods that {@code cluster} does not have, such as those of a DaemonSet that is yet to be applied. */
    NewNode asKnownIn(Cluster cluster) {
        Set<Optional<ObjectKey>> daemonSets =
                daemonPods.stream().map(DaemonSet::keyOf).collect(Collectors.toSet());
        return withDaemonPodsOf(cluster, pod -> daemonSets.contains(DaemonSet.keyOf(pod)));
    }

    Resources requestsOfDaemonPods() {
        return daemonPods.stream().map(pod -> pod.resources().requests()).reduce(Resources.NONE, Resources::plus);
    }

    /** Its name and its size tell it from nearly all others, and the rest is slow to hash. */
    @Override
    public int hashCode() {
        return Objects.hash(node.name(), node.zone(), node.allocatable());
    }

    public Cluster addTo(Cluster cluster) {
        String name = node.name();
        Cluster grown = cluster.withNode(node, Instant.EPOCH);
        for (Pod pod : daemonPods) {
            Pod copy = pod.replacement(
                    new ObjectKey(pod.key().namespace(), pod.key().name() + " on " + name));
            grown = grown.withPod(copy.ownedBy(new Pod.Owner(
                            Kind.DaemonSet.name(),
                            pod.owner() == null ? "" : pod.owner().name()))
                    .boundTo(name));
        }
        for (ResourceSlice slice : devices) {
            ResourceSlice copy = slice.copyFor(name);
            grown = grown.with(Kind.ResourceSlice, ObjectKey.clusterScoped(copy.name()), copy);
        }
        return attachLimits == null ? grown : grown.with(Kind.CSINode, ObjectKey.clusterScoped(name), attachLimits);
    }
}
