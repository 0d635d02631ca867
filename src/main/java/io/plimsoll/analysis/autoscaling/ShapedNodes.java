package io.plimsoll.analysis.autoscaling;

import io.plimsoll.model.NodeShape;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.quantity.Resources;
import io.plimsoll.model.workload.DaemonSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Builds nodes of a shape that the cluster need not have, with the pods of the DaemonSets that would run on them. */
public final class ShapedNodes {

    /** The name of a node that is like no other, before its number. */
    private static final String UNNAMED = "node";

    private static final Resources DEFAULT_POD_LIMIT =
            Resources.of(ResourceList.EMPTY.with(ResourceNames.PODS, Quantity.of(110)));

    private final InstanceType type;
    private final List<Taint> taints;
    private final List<Pod> daemonPods = new ArrayList<>();
    private final Cluster originals;
    private Resources allocatable;

    public ShapedNodes(NodeShape shape, Cluster originals, String ownTaintKey) {
        this.originals = originals;
        Optional<Node> like = Optional.ofNullable(shape.like()).map(originals.nodes()::get);
        type = changed(
                like.map(InstanceType::of).orElseGet(() -> InstanceType.sized(UNNAMED, DEFAULT_POD_LIMIT)), shape);
        taints = Objects.requireNonNullElseGet(
                shape.taints(),
                () -> like.map(node -> NewNode.permanentTaints(node, ownTaintKey))
                        .orElse(List.of()));
        allocatable = type.allocatable();
        like.ifPresent(node -> NewNode.copyOf(node, originals, originals, ownTaintKey).daemonPods().stream()
                .filter(pod -> DaemonSet.keyOf(pod)
                        .flatMap(originals.catalog()::daemonSet)
                        .isEmpty())
                .forEach(daemonPods::add));
        Node bare = next(originals).node();
        originals.catalog().daemonSets().filter(each -> each.runsOn(bare)).forEach(this::makeRoomFor);
    }

    /** One more node, with a name that {@code cluster} lacks. */
    public NewNode next(Cluster cluster) {
        Node node = NewNode.of(type, NewNode.freeName(type.name(), cluster), type.labels(), taints, allocatable)
                .node();
        return new NewNode(
                type.name(),
                node,
                daemonPods,
                originals.catalog().csiNode(type.name()).orElse(null),
                originals.catalog().devices().localSlices(type.name()));
    }

    private static InstanceType changed(InstanceType type, NodeShape shape) {
        Map<String, String> labels = new HashMap<>(type.labels());
        labels.putAll(shape.labels());
        return new InstanceType(
                type.name(),
                labels,
                Resources.of(type.capacity().toResourceList().overriddenBy(shape.allocatable())),
                Resources.of(type.allocatable().toResourceList().overriddenBy(shape.allocatable())),
                type.reported());
    }

    /** A DaemonSet that has no pod to copy is taken off the allocatable amounts instead. */
    private void makeRoomFor(DaemonSet daemonSet) {
        originals
                .pods()
                .in(daemonSet.key().namespace())
                .filter(pod -> !pod.isFinished() && DaemonSet.keyOf(pod).equals(Optional.of(daemonSet.key())))
                .findFirst()
                .ifPresentOrElse(
                        daemonPods::add,
                        () -> allocatable =
                                allocatable.minus(daemonSet.requests().plus(KarpenterNodes.ONE_POD)));
    }
}
