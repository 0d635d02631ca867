package io.plimsoll.engine.devices;

import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.device.Device;
import io.plimsoll.model.device.DeviceClaim;
import io.plimsoll.model.device.NodeReach;
import io.plimsoll.model.device.ResourceClaim;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses devices on one node for all of a pod's unallocated claims together, depth first. It tries claims, requests,
 * alternatives and devices in the scheduler's order, and runs a selector only on a device that it considers, so it meets
 * the same errors. Unlike the scheduler it tries each set of devices in one order only, and skips a device that is just
 * like one that has failed.
 */
final class DeviceSearch {
    static final class TooLongException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        TooLongException() {
            super(null, null, false, false);
        }
    }

    /** An alternative of a request, with the devices that it needs. {@code all} is null unless it asks for all that match. */
    private record Option(
            int claim,
            DeviceClaim.Alternative spec,
            IntPredicate suits,
            @Nullable List<Integer> all,
            List<DeviceClaim.MatchAttribute> constraints) {
        int count() {
            return all == null ? spec.count() : all.size();
        }
    }

    private record Choice(Option option, int device) {}

    private final NodeInventory inventory;
    private final List<ResourceClaim> claims;
    private final List<List<Option>> requests = new ArrayList<>();
    private final List<Option> options = new ArrayList<>();
    private final List<Choice> chosen = new ArrayList<>();
    private final Map<Integer, List<Object>> traits = new HashMap<>();
    private final boolean allFallsBack;
    private final long maxSteps;
    private long steps;

    DeviceSearch(NodeInventory inventory, List<ResourceClaim> claims, Platform platform, long maxSteps) {
        allFallsBack = platform.has(Platform.Feature.DRAAllFallsBackToFirstAlternative);
        this.inventory = inventory;
        this.claims = claims;
        this.maxSteps = maxSteps;
    }

    long steps() {
        return steps;
    }

    /** One allocation for each claim, or empty if there is no solution. */
    Optional<List<ResourceClaim.Allocation>> run() {
        for (int claim = 0; claim < claims.size(); claim++) {
            addRequestsOf(claim);
        }
        if (!meet(0)) {
            return Optional.empty();
        }
        List<ResourceClaim.Allocation> allocations = new ArrayList<>(claims.size());
        for (int claim = 0; claim < claims.size(); claim++) {
            allocations.add(allocationOf(claim));
        }
        return Optional.of(allocations);
    }

    private void addRequestsOf(int claim) {
        long atLeast = 0;
        for (DeviceClaim.Request request : claims.get(claim).devices().requests()) {
            List<Option> ofRequest = new ArrayList<>();
            int fewest = Integer.MAX_VALUE;
            for (DeviceClaim.Alternative alternative : request.alternatives()) {
                Option option = optionOf(claim, request, alternative);
                if (allFallsBack
                        && ofRequest.size() == 1
                        && option.all() != null
                        && ofRequest.get(0).all() != null) {
                    // As recorded: the second alternative then gets the devices that match the first.
                    option = new Option(
                            claim, alternative, option.suits(), ofRequest.get(0).all(), option.constraints());
                }
                ofRequest.add(option);
                fewest = Math.min(fewest, option.count());
            }
            requests.add(ofRequest);
            options.addAll(ofRequest);
            atLeast += fewest;
        }
        if (atLeast > DeviceClaim.MAX_DEVICES) {
            throw new AllocationException(
                    "claim %s: number of requested devices %d exceeds the claim limit of %d"
                            .formatted(claims.get(claim).key(), atLeast, DeviceClaim.MAX_DEVICES),
                    "one ResourceClaim can have at most " + DeviceClaim.MAX_DEVICES + " devices",
                    "ask for fewer devices, or split the ResourceClaim");
        }
    }

    private Option optionOf(int number, DeviceClaim.Request request, DeviceClaim.Alternative alternative) {
        ResourceClaim claim = claims.get(number);
        IntPredicate suits = inventory.suiting(claim, alternative);
        List<Integer> all = null;
        if (alternative.all()) {
            inventory.requireAllPools(claim, alternative);
            all = IntStream.range(0, inventory.size()).filter(suits).boxed().toList();
        }
        List<DeviceClaim.MatchAttribute> constraints =
                new ArrayList<>(claim.devices().constraints());
        constraints.removeIf(constraint -> !constraint.covers(request, alternative));
        return new Option(number, alternative, suits, all, constraints);
    }

    /** Meets this request and all later ones. A failure leaves {@code chosen} as it was. */
    private boolean meet(int request) {
        if (request == requests.size()) {
            return true;
        }
        for (Option option : requests.get(request)) {
            if (complete(request, option, 0)) {
                return true;
            }
        }
        return false;
    }

    /** Finds the rest of an alternative's devices, when the request already has {@code found}. */
    private boolean complete(int request, Option option, int found) {
        step();
        int wanted = Math.max(0, option.count() - found);
        if (option.count() == 0 || wanted > DeviceClaim.MAX_DEVICES - devicesOf(option.claim())) {
            return false;
        }
        return (option.all() == null || wanted == 0)
                ? choose(request, option, wanted, 0)
                : takeNextOfAll(request, option, found);
    }

    /** Chooses {@code wanted} more devices, from the number {@code from} on. */
    private boolean choose(int request, Option option, int wanted, int from) {
        if (wanted == 0) {
            return meet(request + 1);
        }
        Set<List<Object>> failed = new HashSet<>();
        for (int device = from; device < inventory.size(); device++) {
            step();
            if (!isAvailable(option, device)
                    || !option.suits().test(device)
                    || !meetsConstraints(option, device)
                    || (!failed.isEmpty() && failed.contains(traitsOf(device)))) {
                continue;
            }
            chosen.add(new Choice(option, device));
            if (choose(request, option, wanted - 1, device + 1)) {
                return true;
            }
            chosen.remove(chosen.size() - 1);
            failed.add(traitsOf(device));
        }
        inventory.requireValidPools();
        return false;
    }

    private boolean takeNextOfAll(int request, Option option, int found) {
        int device = Objects.requireNonNull(option.all()).get(found);
        if (!isAvailable(option, device)) {
            return false;
        }
        if (!meetsConstraints(option, device)) {
            throw new AllocationException(
                    "claim %s, request %s: cannot add device %s because a claim constraint would not be satisfied"
                            .formatted(
                                    claims.get(option.claim()).key(),
                                    option.spec().ownName(),
                                    inventory.device(device).id()),
                    "the request " + option.spec().name()
                            + " asks for all matching devices, but they do not all meet the claim's matchAttribute",
                    "ask for a count of devices, or remove the matchAttribute");
        }
        chosen.add(new Choice(option, device));
        if (complete(request, allFallsBack ? requests.get(request).get(0) : option, found + 1)) {
            return true;
        }
        chosen.remove(chosen.size() - 1);
        return false;
    }

    /** Admin access can have a device of any other claim, but no claim has a device twice. */
    private boolean isAvailable(Option option, int device) {
        boolean isAdmin = option.spec().adminAccess();
        for (Choice choice : chosen) {
            if (choice.device() == device
                    && inventory.device(device).isExclusive()
                    && (!isAdmin || choice.option().claim() == option.claim())) {
                return false;
            }
        }
        return isAdmin || inventory.holderOf(device).isEmpty();
    }

    private boolean meetsConstraints(Option option, int device) {
        for (DeviceClaim.MatchAttribute constraint : option.constraints()) {
            Object value = constraint.valueIn(inventory.device(device));
            if (value == null) {
                return false;
            }
            for (Choice choice : chosen) {
                if (choice.option().claim() == option.claim()
                        && choice.option().constraints().contains(constraint)
                        && !value.equals(constraint.valueIn(inventory.device(choice.device())))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Everything that the search can tell about a device. Two devices with equal traits can swap places in any solution. */
    private List<Object> traitsOf(int device) {
        for (Choice choice : chosen) {
            if (choice.device() == device) {
                return List.of(device);
            }
        }
        return traits.computeIfAbsent(device, this::traitsOfUnchosen);
    }

    private List<Object> traitsOfUnchosen(int device) {
        List<Object> found = new ArrayList<>(List.of(
                inventory.holderOf(device).isEmpty(), inventory.device(device).isExclusive()));
        for (Option option : options) {
            step();
            try {
                // A request for all devices takes them in order, so each has a place of its own.
                found.add(
                        option.all() == null
                                ? option.suits().test(device)
                                : (Object) option.all().indexOf(device));
            } catch (AllocationException notReachedYet) {
                return List.of(device);
            }
            option.constraints()
                    .forEach(
                            constraint -> found.add(Optional.ofNullable(constraint.valueIn(inventory.device(device)))));
        }
        return found;
    }

    private int devicesOf(int claim) {
        int count = 0;
        for (Choice choice : chosen) {
            count += choice.option().claim() == claim ? 1 : 0;
        }
        return count;
    }

    private ResourceClaim.Allocation allocationOf(int claim) {
        List<ResourceClaim.Result> results = new ArrayList<>();
        NodeReach reach = NodeReach.ALL;
        for (Choice choice : chosen) {
            if (choice.option().claim() == claim) {
                Device device = inventory.device(choice.device());
                results.add(new ResourceClaim.Result(
                        device.id(), choice.option().spec().adminAccess()));
                reach = reach.and(device.reach());
            }
        }
        return new ResourceClaim.Allocation(results, reach);
    }

    private void step() {
        if (++steps > maxSteps) {
            throw new TooLongException();
        }
    }
}
