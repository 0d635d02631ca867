package io.plimsoll.engine.devices;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Plural;
import io.plimsoll.model.device.DeviceClaim;
import io.plimsoll.model.device.ResourceClaim;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Explains why a node cannot serve some claims: which request, how many devices match it, and who holds them. */
record DeviceShortage(NodeInventory inventory) {
    private static final String REASON = "cannot allocate all claims";
    private static final int MAX_HOLDERS = 4;

    /** What one alternative finds on the node. {@code holders} has one entry for each matching device that is taken. */
    private record Supply(DeviceClaim.Alternative request, int matching, List<ResourceClaim> holders) {
        int needed() {
            return request.all() ? Math.max(1, matching) : request.count();
        }

        int missing() {
            return needed() - (matching - holders.size());
        }

        boolean couldBeFreed() {
            return needed() <= matching;
        }
    }

    DeviceRefusal of(List<ResourceClaim> claims) {
        for (ResourceClaim claim : claims) {
            for (DeviceClaim.Request request : claim.devices().requests()) {
                List<Supply> supplies = request.alternatives().stream()
                        .map(alternative -> supplyOf(claim, alternative))
                        .toList();
                if (supplies.stream().allMatch(supply -> supply.missing() > 0)) {
                    return ofRequest(claim, supplies);
                }
            }
        }
        return ofCombination(claims);
    }

    private Supply supplyOf(ResourceClaim claim, DeviceClaim.Alternative request) {
        IntPredicate suits = inventory.suiting(claim, request);
        List<Integer> matching = IntStream.range(0, inventory.size())
                .filter(device -> {
                    try {
                        return suits.test(device);
                    } catch (AllocationException ofADeviceThatWasNotConsidered) {
                        return false;
                    }
                })
                .boxed()
                .toList();
        return new Supply(
                request,
                matching.size(),
                request.adminAccess()
                        ? List.of()
                        : matching.stream()
                                .flatMap(device -> inventory.holderOf(device).stream())
                                .toList());
    }

    private DeviceRefusal ofRequest(ResourceClaim claim, List<Supply> supplies) {
        Supply nearest = Collections.min(
                supplies,
                Comparator.comparing((Supply supply) -> !supply.couldBeFreed()).thenComparingInt(Supply::missing));
        String detail = Stream.concat(
                        supplies.stream().map(this::describe),
                        inventory.unusablePools().stream().map(DevicePool::fault))
                .collect(Collectors.joining("; ", "in " + nameOf(claim) + ", ", ""));
        return new DeviceRefusal(REASON, detail, fixFor(nearest), !nearest.couldBeFreed());
    }

    private String describe(Supply supply) {
        DeviceClaim.Alternative request = supply.request();
        String needs = "the request %s needs %s of the class %s"
                .formatted(
                        request.name(),
                        request.all() ? "all matching devices" : Plural.count(request.count(), "device"),
                        request.className());
        if (inventory.size() == 0) {
            return needs + ", and the node has no devices";
        }
        String matching = "%s, and the node has %d that %s, of %s"
                .formatted(
                        needs,
                        supply.matching(),
                        supply.matching() == 1 ? "matches" : "match",
                        Plural.count(inventory.size(), "device"));
        int taken = supply.holders().size();
        return taken == 0
                ? matching
                : "%s, but %d %s held by %s".formatted(matching, taken, taken == 1 ? "is" : "are", holdersOf(supply));
    }

    private String fixFor(Supply supply) {
        DeviceClaim.Alternative request = supply.request();
        if (supply.couldBeFreed()) {
            return "free %s of the class %s, now held by %s"
                    .formatted(Plural.count(supply.missing(), "device"), request.className(), holdersOf(supply));
        }
        int free = supply.matching() - supply.holders().size();
        if (free > 0) {
            return "lower the count of the request %s from %d to %d".formatted(request.name(), request.count(), free);
        }
        return "give the node %s of the class %s%s"
                .formatted(
                        Plural.count(supply.missing(), supply.matching() > 0 ? "more device" : "device"),
                        request.className(),
                        request.selectors().isEmpty()
                                ? ""
                                : ", or relax the selectors of the request " + request.name());
    }

    private static String holdersOf(Supply supply) {
        List<String> all =
                supply.holders().stream().map(DeviceShortage::holder).distinct().toList();
        return all.size() <= MAX_HOLDERS
                ? Plural.listed(all)
                : String.join(", ", all.subList(0, MAX_HOLDERS)) + " and " + (all.size() - MAX_HOLDERS) + " more";
    }

    private static String holder(ResourceClaim claim) {
        List<ObjectKey> pods = claim.pods().toList();
        if (claim.isOwnedByPod() && pods.size() == 1) {
            return "the pod " + pods.get(0);
        }
        String users = claim.reservedFor().isEmpty()
                ? "unused"
                : "used by "
                        + (pods.size() == 1
                                ? "the pod " + pods.get(0).name()
                                : Plural.count(claim.reservedFor().size(), "consumer"));
        return "the ResourceClaim " + claim.key() + " (" + users + ")";
    }

    private static DeviceRefusal ofCombination(List<ResourceClaim> claims) {
        List<String> attributes = claims.stream()
                .flatMap(claim -> claim.devices().constraints().stream())
                .map(DeviceClaim.MatchAttribute::attribute)
                .distinct()
                .toList();
        String names = Plural.listed(claims.stream().map(DeviceShortage::nameOf).toList());
        String start = "each request of " + names + " has enough free devices that match, but ";
        return attributes.isEmpty()
                ? new DeviceRefusal(
                        REASON,
                        start + "not all requests together",
                        "free devices on the node, or ask for fewer",
                        false)
                : new DeviceRefusal(
                        REASON,
                        start + "no choice of them meets all requests with the same " + Plural.listed(attributes),
                        "free devices that have the same " + Plural.listed(attributes)
                                + ", or remove that matchAttribute",
                        false);
    }

    private static String nameOf(ResourceClaim claim) {
        return "the ResourceClaim " + claim.key().name();
    }
}
