package io.plimsoll.scheduling.filter;

import io.plimsoll.model.Pod;
import io.plimsoll.model.SchedulerProfile;
import io.plimsoll.quantity.Quantity;
import io.plimsoll.quantity.ResourceNames;
import io.plimsoll.scheduling.board.Board;
import io.plimsoll.scheduling.board.Host;
import java.util.List;
import java.util.stream.Stream;

final class NodeResourcesFit implements Filter {
    private static final List<String> FIRST =
            List.of(ResourceNames.CPU, ResourceNames.MEMORY, ResourceNames.EPHEMERAL_STORAGE);

    /** What the pod needs of one resource, and what each node has free of it. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Need(String resource, long amount, long[] free) {
        boolean isMetBy(Host host) {
            return amount <= free[host.index()];
        }
    }

    private final Need[] needs;

    NodeResourcesFit(Board board, Pod pod, SchedulerProfile.Fit arguments) {
        needs = Stream.of(
                        List.of(ResourceNames.PODS),
                        FIRST,
                        pod.footprint().requests().names())
                .flatMap(List::stream)
                .distinct()
                .filter(resource -> amount(pod, resource) > 0 && !arguments.ignores(resource))
                .map(resource -> new Need(resource, amount(pod, resource), free(board, resource)))
                .toArray(Need[]::new);
    }

    private static long amount(Pod pod, String resource) {
        return resource.equals(ResourceNames.PODS)
                ? 1
                : pod.footprint().requests().get(resource);
    }

    private static long[] free(Board board, String resource) {
        long[] free = new long[board.hosts().size()];
        for (Host host : board.hosts()) {
            free[host.index()] = host.node().allocatable().get(resource)
                    - board.occupancy(host).requested().get(resource);
        }
        return free;
    }

    @Override
    public boolean admits(Host host) {
        for (Need need : needs) {
            if (!need.isMetBy(host)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public List<Objection> objections(Host host) {
        return Stream.of(needs)
                .filter(need -> !need.isMetBy(host))
                .map(need ->
                        objection(need, host).shortOf(shortfall(need, host)).yieldingToPreemption())
                .toList();
    }

    private Objection objection(Need need, Host host) {
        String resource = need.resource();
        long free = need.free()[host.index()];
        long allocatable = host.node().allocatable().get(resource);
        if (resource.equals(ResourceNames.PODS)) {
            return Objection.by(
                    this,
                    "Too many pods",
                    "has " + (allocatable - free) + " pods, and takes " + allocatable,
                    "move " + (1 - free) + " of its pods");
        }
        String reason = "Insufficient " + resource;
        String needed = describe(resource, need.amount());
        if (allocatable == 0) {
            return Objection.by(this, reason, "needs " + needed + ", and the node has none", "request no " + resource)
                    .costing(Objection.IMMOVABLE);
        }
        String detail = "needs " + needed + ", " + describe(resource, Math.max(0, free)) + " free";
        if (free <= 0) {
            return Objection.by(
                    this,
                    reason,
                    detail,
                    "free " + describe(resource, need.amount() - free) + " of " + resource + " on the node");
        }
        return Objection.by(
                        this,
                        reason,
                        detail,
                        "lower the " + resource + " request from " + needed + " to " + atMost(resource, free))
                .costing((double) (need.amount() - free) / need.amount());
    }

    private static Blocker.Shortfall shortfall(Need need, Host host) {
        Quantity needed = ResourceNames.quantity(need.resource(), need.amount());
        Quantity free = ResourceNames.quantity(need.resource(), need.free()[host.index()]);
        return new Blocker.Shortfall(
                need.resource(),
                needed.value(),
                free.value(),
                needed.minus(free).value());
    }

    private static String describe(String resource, long amount) {
        return ResourceNames.describe(resource, ResourceNames.quantity(resource, amount));
    }

    /** A request that can be pasted, so it is rounded down. */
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
    public void count(Pod pod, Host host, int change) {
        for (Need need : needs) {
            need.free()[host.index()] -= change * amount(pod, need.resource());
        }
    }
}
