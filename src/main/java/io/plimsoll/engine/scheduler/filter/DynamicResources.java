package io.plimsoll.engine.scheduler.filter;

import io.plimsoll.engine.devices.AllocationException;
import io.plimsoll.engine.devices.ClaimRelease;
import io.plimsoll.engine.devices.DeviceRefusal;
import io.plimsoll.engine.devices.PodClaims;
import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Plural;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.device.DeviceClaim;
import io.plimsoll.model.device.NodeReach;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A node must reach the devices of the pod's allocated ResourceClaims, and have free devices for the others. Preemption
 * never helps, because the scheduler does not count on a victim's devices.
 */
public final class DynamicResources implements Filter {
    /** How the scheduler's message starts if this plugin has an error. */
    public static final String ERROR = "running \"DynamicResources\" filter plugin: ";

    private static final String NOT_AVAILABLE = "resourceclaim not available on the node";

    private enum Outcome {
        ALLOCATABLE,
        NO_SOLUTION,
        ERROR
    }

    private final SchedulingState state;
    /** By node. Replicas ask for the same, so an outcome holds until a pod comes to its node or leaves it. */
    private final @Nullable Outcome[] outcomes;

    private Pod pod;
    private PodClaims claims;
    /** What {@code claims} was read from. Null after a change of the pod. */
    private @Nullable Catalog readFrom;

    public DynamicResources(PluginContext context) {
        state = context.state();
        pod = context.pod();
        outcomes = new Outcome[state.size()];
        claims = PodClaims.of(pod, state.clusterExceptPods(), state::knows);
        readFrom = state.catalog();
    }

    @Override
    public void setPod(Pod replica) {
        pod = replica;
        readFrom = null;
    }

    @SuppressWarnings("ReferenceEquality") // An unchanged catalog is the same object.
    private PodClaims claims() {
        if (readFrom != state.catalog()) {
            PodClaims before = claims;
            readFrom = state.catalog();
            claims = PodClaims.of(pod, state.clusterExceptPods(), state::knows);
            if (hasNetworkDevices() || !wantedBy(before).equals(wantedBy(claims))) {
                Arrays.fill(outcomes, null);
            }
        }
        return claims;
    }

    private static List<DeviceClaim> wantedBy(PodClaims claims) {
        return claims.all()
                .filter(claim -> claim.allocation() == null)
                .map(ResourceClaim::devices)
                .toList();
    }

    private boolean hasNetworkDevices() {
        return !state.catalog().devices().networkSlices().isEmpty();
    }

    @Override
    public void count(Pod other, IndexedNode node, int change) {
        outcomes[node.index()] = null;
    }

    @Override
    public void assume(Pod other, IndexedNode node, int change) {}

    @Override
    public boolean isAffectedAcrossNodesBy(Pod other) {
        return PodClaims.mayNeedDevices(other)
                && (hasNetworkDevices()
                        || pod.constraints().resourceClaims().stream().anyMatch(claim -> !claim.isFromTemplate()));
    }

    @Override
    public Optional<FilterStatus> preFilterFailure() {
        return Optional.ofNullable(claims().refusal()).map(this::statusOf);
    }

    @Override
    public boolean admits(IndexedNode node) {
        return claims().refusal() == null && outOfReach(node) == null && outcomeOn(node) == Outcome.ALLOCATABLE;
    }

    private @Nullable ResourceClaim outOfReach(IndexedNode node) {
        for (ResourceClaim claim : claims().claims()) {
            if (claim.allocation() != null && !claim.allocation().reach().includes(node.node())) {
                return claim;
            }
        }
        return null;
    }

    private Outcome outcomeOn(IndexedNode node) {
        Outcome outcome = outcomes[node.index()];
        if (outcome == null) {
            try {
                outcome = allocate(node).isPresent() ? Outcome.ALLOCATABLE : Outcome.NO_SOLUTION;
            } catch (AllocationException error) {
                outcome = Outcome.ERROR;
            }
            outcomes[node.index()] = outcome;
        }
        return outcome;
    }

    private Optional<List<ResourceClaim.Allocation>> allocate(IndexedNode node) {
        List<ResourceClaim> unallocated = claims().unallocatedOn(node.node());
        return unallocated.isEmpty()
                ? Optional.of(List.of())
                : state.allocator().allocate(unallocated, node.node(), state.cluster());
    }

    @Override
    public @Nullable FilterStatus errorOn(IndexedNode node) {
        try {
            if (claims().refusal() == null && outcomeOn(node) == Outcome.ERROR) {
                allocate(node);
            }
            return null;
        } catch (AllocationException error) {
            return FilterStatus.by(this, ERROR + error.getMessage(), error.detail(), error.fix());
        }
    }

    @Override
    public List<FilterStatus> failures(IndexedNode node) {
        return List.of(preFilterFailure()
                .or(() -> Optional.ofNullable(errorOn(node)))
                .or(() -> shortageOn(node))
                .orElseGet(() -> notAvailable(Objects.requireNonNull(outOfReach(node)))));
    }

    private Optional<FilterStatus> shortageOn(IndexedNode node) {
        return outcomeOn(node) == Outcome.ALLOCATABLE
                ? Optional.empty()
                : Optional.of(statusOf(
                        state.allocator().explain(claims().unallocatedOn(node.node()), node.node(), state.cluster())));
    }

    private FilterStatus notAvailable(ResourceClaim claim) {
        List<String> users = claim.pods().map(ObjectKey::name).toList();
        return FilterStatus.by(
                        this,
                        NOT_AVAILABLE,
                        "the ResourceClaim %s has devices that only %s can use%s"
                                .formatted(
                                        claim.key(),
                                        Objects.requireNonNull(claim.allocation())
                                                .reach(),
                                        users.isEmpty() ? "" : ", and is reserved for " + Plural.listed(users)),
                        "stop the pods that use the ResourceClaim " + claim.key()
                                + ", or give each pod its own claim with a ResourceClaimTemplate")
                .withEffort(FilterStatus.SET_ON_PURPOSE);
    }

    private FilterStatus statusOf(DeviceRefusal refusal) {
        return FilterStatus.by(this, refusal.reason(), refusal.detail(), refusal.fix())
                .withEffort(refusal.hasNoSuchDevices() ? FilterStatus.HARD_TO_CHANGE : 1);
    }

    @Override
    public @Nullable Object rejectionKey(IndexedNode node) {
        if (claims().refusal() != null) {
            return ONLY_REASON;
        }
        return outcomeOn(node) == Outcome.ERROR ? null : outcomeOn(node);
    }

    /** Drops the allocation of a claim that no other pod uses, if it keeps the pod off some nodes. */
    @Override
    public boolean postFilter() {
        Optional<ResourceClaim> unused = claims().claims().stream()
                .filter(claim -> claim.allocation() != null
                        && !claim.allocation().reach().equals(NodeReach.ALL))
                .filter(claim -> pod.nodeName() == null
                        && claims.refusal() == null
                        && !ClaimRelease.hasOtherConsumers(claim, pod, state.cluster()))
                .findFirst();
        unused.ifPresent(claim -> state.put(claim.deallocated()));
        return unused.isPresent();
    }

    @Override
    public void reserve(IndexedNode node) {
        List<ResourceClaim> reserved = new ArrayList<>(claims().claims());
        reserved.removeIf(claim -> claim.allocation() == null);
        List<ResourceClaim> unallocated = claims().unallocatedOn(node.node());
        // Empty only if the request's budget for searches has run out since the node was admitted.
        List<ResourceClaim.Allocation> allocations = allocate(node).orElse(List.of());
        for (int index = 0; index < allocations.size(); index++) {
            reserved.add(unallocated.get(index).allocated(allocations.get(index)));
        }
        reserved.forEach(claim -> state.put(claim.alsoReservedFor(pod.key())));
    }
}
