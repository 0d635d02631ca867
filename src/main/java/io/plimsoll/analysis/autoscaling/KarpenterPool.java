package io.plimsoll.analysis.autoscaling;

import io.plimsoll.engine.scheduler.filter.Blocker;
import io.plimsoll.model.Selector;
import io.plimsoll.model.autoscaling.AllowedValues;
import io.plimsoll.model.autoscaling.NodeClaim;
import io.plimsoll.model.autoscaling.NodePool;
import io.plimsoll.model.autoscaling.NodeRequirements;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.quantity.Resources;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Whether Karpenter would launch a node in one NodePool. No object lists the instance types, so a yes needs one that the
 * cluster has shown, and a no needs a reason that holds for every type.
 */
final class KarpenterPool {

    private final NodePool pool;
    private final Set<String> lostZones;
    private final Set<String> clusterZones;
    private final KarpenterNodes nodes;
    private final List<NewNode> launching;
    private final NodePoolUsage usage;
    private final List<NodeClaim> failingClaims;

    KarpenterPool(NodePool pool, Cluster originals, List<InstanceType> types, Set<String> lostZones) {
        this.pool = pool;
        this.lostZones = lostZones;
        clusterZones = Stream.concat(
                        originals.nodes().values().stream()
                                .map(node -> node.zone().name()),
                        types.stream().map(InstanceType::zone))
                .collect(Collectors.toSet());
        nodes = new KarpenterNodes(pool, originals, types);
        launching = nodes.launching();
        usage = new NodePoolUsage(pool, originals, launching);
        failingClaims = NodeClaim.allIn(originals.catalog())
                .filter(claim ->
                        claim.pool().equals(pool.name()) && claim.isStarting() && claim.launchFailure() != null)
                .toList();
    }

    String name() {
        return pool.name();
    }

    NodePoolUsage usage() {
        return usage;
    }

    /** A pool whose taints the pod tolerates was probably made for it, so its reason is the one to read first. */
    int relevanceTo(Pod pod) {
        if (untoleratedTaint(pod).isPresent()
                || KarpenterLabels.conflict(
                                pool,
                                NodeRequirements.NONE.and(
                                        Selector.of(pod.constraints().nodeSelector())))
                        .isPresent()) {
            return 0;
        }
        return pool.taints().isEmpty() ? 1 : 2;
    }

    Optional<ScaleUpOption> launchingNode(NewNodeFilter filter) {
        return launching.stream()
                .filter(node ->
                        !filter.cluster().nodes().containsKey(node.node().name())
                                && !lostZones.contains(node.node().zone().name()))
                .filter(filter::fitsOn)
                .findFirst()
                .map(node -> ScaleUpOption.yes(
                        pool.name(), sentence("is already launching the NodeClaim " + node.like()), node));
    }

    ScaleUpOption optionFor(Pod pod, NewNodeFilter filter) {
        Optional<String> refusal = whyUnusable()
                .or(() -> untoleratedTaint(pod)
                        .map(taint -> "has the taint " + taint + ", which the pod does not tolerate"));
        if (refusal.isPresent()) {
            return no(refusal.get());
        }
        ScaleUpOption option = ScaleUpOption.bestOf(KarpenterLabels.wantedBy(
                        pod, filter.cluster().catalog())
                .stream()
                .map(wanted -> () -> KarpenterLabels.conflict(pool, wanted)
                        .map(this::no)
                        .orElseGet(() -> optionWithin(pool.requirements().and(wanted), pod, filter))));
        return option.node() == null
                ? option
                : whyUncertain().map(this::unknown).orElse(option);
    }

    private Optional<Taint> untoleratedTaint(Pod pod) {
        return pool.taints().stream()
                .filter(taint -> taint.effect() != Taint.Effect.PreferNoSchedule
                        && !pod.constraints().tolerates(taint))
                .findFirst();
    }

    private Optional<String> whyUnusable() {
        if (pool.isDeleting()) {
            return Optional.of("is being deleted");
        }
        if (pool.isStatic()) {
            return Optional.of("has a fixed number of replicas");
        }
        return pool.condition(Condition.READY)
                .filter(ready -> ready.status() != Condition.Status.True)
                .map(ready -> "is not ready (" + explanation(ready) + ")");
    }

    private Optional<String> whyUncertain() {
        if (pool.condition(Condition.READY).isEmpty()) {
            return Optional.of("would suit the pod, but has no Ready condition, so Karpenter may not be running");
        }
        if (!failingClaims.isEmpty()) {
            NodeClaim claim = failingClaims.get(0);
            return Optional.of("would suit the pod, but its NodeClaim %s fails to launch (%s)"
                    .formatted(claim.name(), claim.launchFailure()));
        }
        return pool.condition("NodeRegistrationHealthy")
                .filter(healthy -> healthy.status() == Condition.Status.False)
                .map(unhealthy ->
                        "would suit the pod, but its last nodes failed to register (" + explanation(unhealthy) + ")");
    }

    private ScaleUpOption optionWithin(NodeRequirements required, Pod pod, NewNodeFilter filter) {
        AllowedValues allowedZones = required.of(NodeRequirements.ZONE);
        List<String> zones = (allowedZones.isOpen() ? clusterZones : allowedZones.values())
                .stream()
                        .filter(zone -> allowedZones.allows(zone.isEmpty() ? null : zone) && !lostZones.contains(zone))
                        .sorted()
                        .toList();
        if (zones.isEmpty()) {
            return allowedZones.isOpen()
                    ? unknown("could launch the node only in a zone that the cluster has not shown")
                    : no("could launch the node only in a zone that is lost");
        }
        NodePoolLimits limits = usage.afterGrowth(filter.cluster());
        return zones.stream()
                .filter(this::isKnownToServe)
                .flatMap(zone -> nodes.holding(pod, required, zone, filter.cluster())
                        .filter(node -> limits.exceededBy(node.node().capacity().plus(NodePoolLimits.ONE_NODE))
                                .isEmpty())
                        .limit(1))
                .sorted(filter.preference())
                .filter(filter::fitsOn)
                .findFirst()
                .map(node -> withMinValues(node, required, pod, filter))
                .orElseGet(() -> withoutKnownType(required, zones, pod, filter));
    }

    private boolean isKnownToServe(String zone) {
        return nodes.hasShown(zone)
                || !pool.requirements().of(NodeRequirements.ZONE).isOpen();
    }

    private ScaleUpOption withMinValues(NewNode node, NodeRequirements required, Pod pod, NewNodeFilter filter) {
        for (Map.Entry<String, Integer> least : new TreeMap<>(pool.minValues()).entrySet()) {
            String label = least.getKey();
            AllowedValues allowed = required.of(label);
            String rule = "needs %d different values of %s to choose from (minValues), and "
                    .formatted(least.getValue(), label);
            if (!allowed.isOpen() && allowed.values().size() < least.getValue()) {
                return no(rule + "only " + allowed + " is allowed for the pod");
            }
            long shown = nodes.holding(pod, required, node.node().zone().name(), filter.cluster())
                    .map(each -> each.node().labels().get(label))
                    .distinct()
                    .count();
            if (shown < least.getValue()) {
                return unknown(rule + "the cluster has shown only " + shown + " that would hold the pod");
            }
        }
        return ScaleUpOption.yes(pool.name(), sentence("can launch a node like " + node.like()), node);
    }

    private ScaleUpOption withoutKnownType(
            NodeRequirements required, List<String> zones, Pod pod, NewNodeFilter filter) {
        Cluster cluster = filter.cluster();
        List<NewNode> ofUnknownType = zones.stream()
                .map(zone -> nodes.ofUnknownType(pod, required, zone))
                .toList();
        NewNode suitable =
                ofUnknownType.stream().filter(filter::fitsOn).findFirst().orElse(null);
        if (suitable == null) {
            return blocked(filter.blockersOn(ofUnknownType.get(0)), required, pod);
        }
        InstanceSizes sizes = new InstanceSizes(required);
        Resources requests = pod.resources().requests().plus(nodes.requestsOfDaemonSetsOn(suitable.node()));
        NodePoolLimits before = usage.beforeGrowth(cluster);
        Optional<String> impossible = sizes.whyNoneHolds(requests)
                .or(() -> usage.limitExceededBy(pod, requests, sizes.leastCapacityFor(requests), cluster)
                        .map(resource ->
                                "has " + before.describe(resource) + ", and the pods need more than the rest"));
        if (impossible.isPresent()) {
            return no(impossible.get());
        }
        String zone = suitable.node().zone().name();
        List<NewNode> holding = nodes.holding(pod, required, zone, cluster).toList();
        boolean hasUnseenTypes = nodes.allowsUnseenTypes(required);
        if (holding.isEmpty()) {
            return hasUnseenTypes
                    ? unknown("accepts the pod, but the cluster has shown no instance type that suits it")
                    : no("allows no instance type that has room for the pod beside the DaemonSets");
        }
        Optional<String> exceeded = usage.afterGrowth(cluster)
                .exceededBy(holding.get(0).node().capacity().plus(NodePoolLimits.ONE_NODE));
        if (exceeded.isPresent()) {
            String reason =
                    "has " + before.describe(exceeded.get()) + ", and the rest is too little for the nodes like "
                            + holding.get(0).like() + " that are needed";
            boolean mayPackBetter = usage.hasGrown(cluster)
                    && holding.stream()
                                    .map(node -> node.node().instanceType())
                                    .distinct()
                                    .count()
                            > 1;
            return hasUnseenTypes || mayPackBetter ? unknown(reason + ". Other instance types may fit") : no(reason);
        }
        if (!isKnownToServe(zone)) {
            return unknown("accepts the pod, but Karpenter has launched no node in the zone " + zone + " so far");
        }
        return unknown("accepts the pod, but it does not fit on a new node like "
                + holding.get(0).like()
                + filter.blockersOn(holding.get(0)).stream()
                        .findFirst()
                        .map(blocker -> ": " + NewNodeFilter.describe(blocker))
                        .orElse(""));
    }

    /** Spreading may be met in a topology domain that the cluster does not have yet. */
    private ScaleUpOption blocked(List<Blocker> blockers, NodeRequirements required, Pod pod) {
        boolean isAboutSpreading = blockers.stream()
                .allMatch(blocker -> blocker.reason().contains("topology spread")
                        || blocker.reason().contains("anti-affinity"));
        Optional<String> untried = Stream.concat(
                        pod.constraints().spread().stream()
                                .filter(Constraints.Spread::required)
                                .map(Constraints.Spread::topologyKey),
                        pod.constraints().podAntiAffinity().required().stream().map(Constraints.PodTerm::topologyKey))
                .map(NodeRequirements::currentSpelling)
                .filter(label -> KarpenterLabels.mayVary(label, required))
                .findFirst();
        return isAboutSpreading && untried.isPresent()
                ? unknown("would need a value of " + untried.get() + " that the cluster has not shown")
                : no("has no node that the scheduler would accept: " + NewNodeFilter.describe(blockers.get(0)));
    }

    private static String explanation(Condition condition) {
        return condition.reason() + (condition.message().isEmpty() ? "" : ": " + condition.message());
    }

    private ScaleUpOption no(String predicate) {
        return ScaleUpOption.no(pool.name(), sentence(predicate));
    }

    private ScaleUpOption unknown(String predicate) {
        return ScaleUpOption.unknown(pool.name(), sentence(predicate));
    }

    private String sentence(String predicate) {
        return "The NodePool " + pool.name() + " " + predicate + ".";
    }
}
