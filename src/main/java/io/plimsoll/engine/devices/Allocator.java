package io.plimsoll.engine.devices;

import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.node.Node;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Allocates devices for one request. It keeps the selectors' results, and bounds the work. It is not thread-safe. */
public final class Allocator {
    private static final long STEPS_PER_NODE = 200_000;
    /** Once long searches have taken this many steps, only short ones are made. */
    private static final long STEPS_OF_LONG_SEARCHES = 20_000_000;

    private static final long STEPS_OF_A_SHORT_SEARCH = 2_000;
    /** The search recurses once for each request and each device. */
    private static final int MAX_CLAIMS = 32;

    private final UncheckedClaims unchecked = new UncheckedClaims();
    private final DeviceMatcher matcher = new DeviceMatcher(unchecked);
    private long stepsOfLongSearches;

    /**
     * One allocation for each claim, or empty if the node cannot serve them all. The claims' classes must exist.
     *
     * @throws AllocationException where the scheduler has an error
     */
    public Optional<List<ResourceClaim.Allocation>> allocate(List<ResourceClaim> claims, Node node, Cluster cluster) {
        claims.forEach(claim -> claim.devices()
                .unevaluated()
                .forEach(field -> unchecked.add(claim, "a claim has " + field + ", which is not evaluated")));
        long maxSteps = stepsOfLongSearches < STEPS_OF_LONG_SEARCHES ? STEPS_PER_NODE : STEPS_OF_A_SHORT_SEARCH;
        DeviceSearch search = new DeviceSearch(
                new NodeInventory(node, cluster, matcher),
                claims,
                cluster.platform(),
                claims.size() > MAX_CLAIMS ? 0 : maxSteps);
        try {
            return search.run();
        } catch (DeviceSearch.TooLongException tooLong) {
            claims.forEach(claim -> unchecked.add(
                    claim, "the search for devices was too long on some nodes, which are assumed not to have them"));
            return Optional.empty();
        } finally {
            stepsOfLongSearches += Math.max(0, search.steps() - STEPS_OF_A_SHORT_SEARCH);
        }
    }

    /** For claims that {@link #allocate} found no solution for on this node. */
    public DeviceRefusal explain(List<ResourceClaim> claims, Node node, Cluster cluster) {
        return new DeviceShortage(new NodeInventory(node, cluster, matcher)).of(claims);
    }

    /** What the allocations so far have assumed about the claim. */
    public Set<String> uncheckedOf(ResourceClaim claim) {
        return unchecked.of(claim);
    }
}
