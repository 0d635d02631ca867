package io.plimsoll.engine.scheduler.filter;

import io.plimsoll.engine.devices.PodClaims;
import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.engine.scheduler.state.ResourceByNode;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.Plural;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.quantity.Quantity;
import io.plimsoll.model.quantity.ResourceNames;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

public final class NodeResourcesFit implements Filter {
    private static final List<String> REPORTED_FIRST =
            List.of(ResourceNames.PODS, ResourceNames.CPU, ResourceNames.MEMORY, ResourceNames.EPHEMERAL_STORAGE);

    /** What the pod needs of one resource, and what each node has free of it. */
    private static final class Need {
        private final String resource;
        private final long amount;
        private final ResourceByNode nodes;
        /** A DeviceClass serves it on the nodes that do not advertise it. */
        private final boolean isServedByDevices;

        /** The requests that the current trial adds to its node. Negative if the trial removes pods. */
        private long assumed;

        Need(String resource, long amount, ResourceByNode nodes, boolean isServedByDevices) {
            this.isServedByDevices = isServedByDevices;
            this.resource = resource;
            this.amount = amount;
            this.nodes = nodes;
        }

        long freeOn(IndexedNode node) {
            return nodes.free(node) - assumed;
        }

        boolean isMetBy(IndexedNode node) {
            return amount <= freeOn(node)
                    || (isServedByDevices && node.allocatable().get(resource) == 0);
        }
    }

    private final Need[] needs;

    public NodeResourcesFit(PluginContext context) {
        Pod pod = context.pod();
        SchedulingState state = context.state();
        List<String> resources = new ArrayList<>(REPORTED_FIRST);
        for (String resource : pod.resources().requests().names()) {
            if (!REPORTED_FIRST.contains(resource)) {
                resources.add(resource);
            }
        }
        List<Need> found = new ArrayList<>(resources.size());
        for (String resource : resources) {
            long amount = amount(pod, resource);
            if (amount > 0 && !context.args().fit().ignores(resource)) {
                found.add(new Need(
                        resource,
                        amount,
                        state.loads().amounts(resource),
                        PodClaims.classServing(resource, pod, state.clusterExceptPods(), state::knows)
                                .isPresent()));
            }
        }
        needs = found.toArray(Need[]::new);
    }

    @Override
    public boolean isAffectedAcrossNodesBy(Pod other) {
        return false;
    }

    private static long amount(Pod pod, String resource) {
        return resource.equals(ResourceNames.PODS)
                ? 1
                : pod.resources().requests().get(resource);
    }

    @Override
    public boolean admits(IndexedNode node) {
        for (Need need : needs) {
            if (!need.isMetBy(node)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public List<FilterStatus> failures(IndexedNode node) {
        return Stream.of(needs)
                .filter(need -> !need.isMetBy(node))
                .map(need ->
                        failure(need, node).withShortfall(shortfall(need, node)).resolvableByPreemption())
                .toList();
    }

    private FilterStatus failure(Need need, IndexedNode node) {
        String resource = need.resource;
        long free = need.freeOn(node);
        long allocatable = node.allocatable().get(resource);
        if (resource.equals(ResourceNames.PODS)) {
            return FilterStatus.by(
                    this,
                    "Too many pods",
                    "the node has " + Plural.count(allocatable - free, "pod") + ", and allows at most " + allocatable,
                    "move " + Plural.count(1 - free, "pod") + " off the node");
        }
        String reason = "Insufficient " + resource;
        String needed = describe(resource, need.amount);
        if (allocatable == 0) {
            return FilterStatus.by(
                            this,
                            reason,
                            "needs " + needed + ", and the node has none",
                            (ResourceNames.isExtended(resource) ? "run a device plugin for " : "set up ") + resource
                                    + " on the node")
                    .withEffort(FilterStatus.HARD_TO_CHANGE);
        }
        String detail = "needs " + needed + ", " + describe(resource, Math.max(0, free)) + " free";
        if (free <= 0) {
            return FilterStatus.by(
                    this,
                    reason,
                    detail,
                    "free " + describe(resource, need.amount - free) + " of " + resource + " on the node");
        }
        return FilterStatus.by(
                        this,
                        reason,
                        detail,
                        "lower the " + resource + " request from " + needed + " to " + atMost(resource, free))
                .withEffort((double) (need.amount - free) / need.amount);
    }

    private static Blocker.Shortfall shortfall(Need need, IndexedNode node) {
        Quantity needed = ResourceNames.quantity(need.resource, need.amount);
        Quantity free = ResourceNames.quantity(need.resource, need.freeOn(node));
        return new Blocker.Shortfall(
                need.resource, needed.value(), free.value(), needed.minus(free).value());
    }

    private static String describe(String resource, long amount) {
        return ResourceNames.describe(resource, ResourceNames.quantity(resource, amount));
    }

    /** Formats a request that the user can paste into a manifest, so it is rounded down. */
    private static String atMost(String resource, long amount) {
        long mebibytes = ResourceNames.isBytes(resource) ? amount >> 20 : 0;
        return mebibytes > 0
                ? mebibytes + "Mi"
                : ResourceNames.quantity(resource, amount).toString();
    }

    @Override
    public boolean reportsEveryReason() {
        return true;
    }

    @Override
    public @Nullable Object rejectionKey(IndexedNode node) {
        long unmet = 0;
        for (Need need : needs) {
            unmet = unmet << 1 | (need.isMetBy(node) ? 0 : 1);
        }
        return needs.length < Long.SIZE ? unmet : null;
    }

    @Override
    public void assume(Pod pod, IndexedNode node, int change) {
        for (Need need : needs) {
            need.assumed += change * amount(pod, need.resource);
        }
    }

    @Override
    public Object filterCriteria() {
        return Stream.of(needs)
                .map(need -> List.of(need.resource, need.amount, need.isServedByDevices))
                .toList();
    }
}
