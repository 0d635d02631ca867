package io.plimsoll.engine.kubelet.topology;

import io.plimsoll.model.ObjectKey;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One state in which a kubelet's resource managers may be.
 *
 * @param memoryGroups the sets of zones that serve memory together, and so serve it to no other set
 * @param simulated what the pods hold that this request has placed
 */
record Allocations(
        ZoneAmounts free, Set<Integer> memoryGroups, Map<ObjectKey, ZoneAmounts> simulated, CoreLayout cores) {

    /** What the pods hold that really run there. Which of them holds what is not published. */
    ZoneAmounts heldByRealPods(Machine machine) {
        return simulated.values().stream().reduce(machine.allocatable().minus(free), ZoneAmounts::minus);
    }

    Allocations withGroup(int mask) {
        Set<Integer> groups = new HashSet<>(memoryGroups);
        groups.add(mask);
        return new Allocations(free, groups, simulated, cores);
    }

    /** A group ends with its last allocation. */
    Allocations withFree(ZoneAmounts other, Machine machine) {
        Set<Integer> groups = memoryGroups.stream()
                .filter(mask -> servesMemory(mask, other, machine))
                .collect(Collectors.toSet());
        return new Allocations(other, groups, simulated, cores);
    }

    Allocations withoutSimulated(ObjectKey pod, Machine machine) {
        Map<ObjectKey, ZoneAmounts> rest = new HashMap<>(simulated);
        ZoneAmounts held = rest.remove(pod);
        return held == null
                ? this
                : new Allocations(free, memoryGroups, rest, cores).withFree(free.plus(held), machine);
    }

    static boolean servesMemory(int mask, ZoneAmounts free, Machine machine) {
        return ZoneAmounts.zonesIn(mask)
                .anyMatch(zone -> machine.allocatable().byZone().get(zone).names().stream()
                        .filter(ExclusiveRequests::isMemory)
                        .anyMatch(resource ->
                                free.at(zone, resource) < machine.allocatable().at(zone, resource)));
    }
}
