package io.plimsoll.analysis.diagnosis;

import io.plimsoll.analysis.readiness.TaintSignals;
import io.plimsoll.engine.devices.PodClaims;
import io.plimsoll.engine.scheduler.NodeVerdict;
import io.plimsoll.engine.scheduler.Plugin;
import io.plimsoll.engine.scheduler.filter.Blocker;
import io.plimsoll.engine.workloads.WorkloadPlacement;
import io.plimsoll.model.ObjectReference;
import io.plimsoll.model.Plural;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.node.GpuLabels;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.quantity.ResourceNames;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the cases in which the pod is as its owner meant it, and the nodes that should take it are missing or unwell. */
record NodeCauses(Pod pod, WorkloadPlacement placement, Cluster cluster) {
    private static final Pattern DEVICE_AGENT = Pattern.compile("device-plugin|driver|gpu|nvidia|neuron");

    Optional<Cause> cause() {
        return cluster.nodes().isEmpty() || pod.isTiedToItsNode()
                ? Optional.empty()
                : unmatchedSelector().or(this::missingDevices).or(this::unavailableNode);
    }

    private Optional<Cause> unmatchedSelector() {
        return new TreeMap<>(pod.constraints().nodeSelector())
                .entrySet().stream()
                        .filter(label -> !valuesOf(label.getKey()).contains(label.getValue()))
                        .findFirst()
                        .map(label -> {
                            Set<String> values = valuesOf(label.getKey());
                            return Cause.of(
                                    "No node has the label " + label + " that its nodeSelector asks for."
                                            + (values.isEmpty()
                                                    ? ""
                                                    : " The nodes' values of that label are " + Plural.listed(values)
                                                            + "."),
                                    "Add such a node, for example by scaling its pool up. If there should be none, correct the nodeSelector.");
                        });
    }

    private Set<String> valuesOf(String label) {
        return cluster.nodes().values().stream()
                .map(node -> node.labels().get(label))
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private Optional<Cause> missingDevices() {
        return pod.resources().requests().names().stream()
                .filter(resource -> ResourceNames.isExtended(resource)
                        && pod.resources().requests().get(resource) > 0)
                .filter(resource -> PodClaims.classServing(resource, pod, cluster, kind -> true)
                        .isEmpty())
                .flatMap(resource -> brokenPlugin(resource).or(() -> unknownResource(resource)).stream())
                .findFirst();
    }

    private Optional<Cause> brokenPlugin(String resource) {
        return nodesBlockedOnlyBy(blocker -> blocker.reason().equals("Insufficient " + resource))
                .flatMap(state -> whyDevicesAreMissing(state.node(), resource).stream()
                        .map(why -> Cause.of(
                                        "It would fit on %s, which %s.".formatted(state.name(), why),
                                        "Repair the driver or the device plugin on " + state.name() + ".",
                                        ObjectReference.toNode(state.name()))
                                .blamingAgents(state, DEVICE_AGENT)))
                .findFirst();
    }

    private static Optional<String> whyDevicesAreMissing(Node node, String resource) {
        long capacity = node.capacity().get(resource);
        long unhealthy = capacity - node.allocatable().get(resource);
        if (unhealthy > 0) {
            return Optional.of("reports %d of its %d %s as unhealthy".formatted(unhealthy, capacity, resource));
        }
        if (capacity == 0 && node.capacity().names().contains(resource)) {
            return Optional.of("lists " + resource + " but now advertises none");
        }
        return GpuLabels.withoutAGpu(node)
                .filter(label -> GpuLabels.isGpu(resource))
                .map(label -> "has the label " + label + " but advertises no GPU");
    }

    private Optional<Cause> unknownResource(String resource) {
        Set<String> advertised = cluster.nodes().values().stream()
                .flatMap(node -> node.capacity().names().stream()
                        .filter(name -> node.capacity().get(name) > 0))
                .filter(ResourceNames::isExtended)
                .collect(Collectors.toCollection(TreeSet::new));
        return advertised.contains(resource)
                ? Optional.empty()
                : Optional.of(Cause.of(
                        "No node advertises " + resource + "."
                                + (advertised.isEmpty()
                                        ? ""
                                        : " The nodes' devices are " + Plural.listed(advertised) + "."),
                        "Add a node with that device, and run its driver and its device plugin there."
                                + " If the cluster has the device under another name, request that."));
    }

    /** Nobody means a pod to tolerate the taints of a node that is starting, leaving or unwell. */
    private Optional<Cause> unavailableNode() {
        Set<String> byTaints = Set.of(Plugin.TaintToleration.name(), Plugin.NodeUnschedulable.name());
        return nodesBlockedOnlyBy(blocker -> byTaints.contains(blocker.plugin()))
                .filter(state -> untolerated(state.node()).allMatch(TaintSignals::isTemporary))
                .findFirst()
                .map(state -> Cause.of(
                        "It would fit on %s, but that node %s.".formatted(state.name(), whyUnavailable(state.node())),
                        "Bring that node back into service, or add another. See /nodes/" + state.name() + "/readiness.",
                        ObjectReference.toNode(state.name())));
    }

    private String whyUnavailable(Node node) {
        return node.cordoned()
                ? "is cordoned"
                : "has the taint "
                        + Plural.listed(untolerated(node).map(Taint::toString).toList());
    }

    private Stream<Taint> untolerated(Node node) {
        return node.taints().stream()
                .filter(taint -> taint.effect() != Taint.Effect.PreferNoSchedule
                        && !pod.constraints().tolerates(taint));
    }

    private Stream<NodeState> nodesBlockedOnlyBy(Predicate<Blocker> blocker) {
        return Objects.requireNonNullElse(placement.nodes(), List.<NodeVerdict>of()).stream()
                .filter(verdict -> !verdict.blockers().isEmpty()
                        && verdict.blockers().stream().allMatch(blocker))
                .flatMap(verdict -> cluster.node(verdict.name()).stream());
    }
}
