package io.plimsoll.engine.kubelet.topology;

import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.Resources;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What follows from the pods that really run on a node. A NodeResourceTopology has only each zone's totals, so where
 * several states of the kubelet would give those, all of them are returned.
 *
 * @param held the portions that the pods hold, each of which was aligned as one
 */
record RunningPods(Machine machine, List<Resources> held) {
    /** The search for where the portions lie stops here, and then assumes that they fit. */
    private static final int MAX_STEPS = 500;

    static RunningPods of(Machine machine, Collection<ExclusiveRequests> pods) {
        return new RunningPods(
                machine, pods.stream().flatMap(pod -> pod.held().stream()).toList());
    }

    /** What the pods hold beyond what the exporter has counted, as after a pod has just started. */
    Resources uncountedIn(ZoneAmounts free) {
        Resources counted = machine.allocatable().minus(free).byZone().stream().reduce(Resources.NONE, Resources::plus);
        ResourceList total =
                held.stream().reduce(Resources.NONE, Resources::plus).toResourceList();
        return Resources.of(total.filter(machine::has).minusDownToZero(counted.toResourceList()))
                .withoutZeros();
    }

    /** Memory that is too much for one zone has made a group of several. */
    List<Allocations> withMemoryGroups(Allocations start) {
        List<Allocations> states = List.of(start);
        ZoneAmounts used = start.heldByRealPods(machine);
        for (Resources portion : held) {
            Resources memory = Resources.of(portion.toResourceList().filter(ExclusiveRequests::isMemory));
            int width = machine.fewestZonesFor(memory);
            List<Allocations> grouped = width == 1
                    ? List.of()
                    : states.stream()
                            .flatMap(state -> machine.masks()
                                    .filter(mask -> Integer.bitCount(mask) == width && used.covers(mask, memory))
                                    .filter(mask ->
                                            state.memoryGroups().stream().noneMatch(group -> (group & mask) != 0))
                                    .mapToObj(state::withGroup))
                            .distinct()
                            .toList();
            states = grouped.isEmpty() ? states : grouped;
        }
        return states;
    }

    /** Whether it is known to lie in one zone. */
    boolean isInOneZone(Resources portion) {
        return machine.policies().requiresAlignment()
                && zonesFor(portion, machine.allocatable()).findAny().isPresent();
    }

    /** The states once a further portion, which lay in one zone, is free again. */
    List<Allocations> afterFreeing(Resources portion, Allocations state) {
        ZoneAmounts used = state.heldByRealPods(machine);
        List<Integer> candidates = zonesFor(portion, used).boxed().toList();
        List<Resources> others = held.stream().filter(this::isInOneZone).toList();
        List<Integer> likely = candidates.stream()
                .filter(zone -> canLieIn(used.minus(zone, portion), others, new int[] {MAX_STEPS}))
                .toList();
        // Without a candidate, the exporter had not counted the portion.
        return candidates.isEmpty()
                ? List.of(state)
                : (likely.isEmpty() ? candidates : likely)
                        .stream()
                                .map(zone -> state.withFree(state.free().plus(zone, portion), machine))
                                .toList();
    }

    private boolean canLieIn(ZoneAmounts used, List<Resources> portions, int[] stepsLeft) {
        if (portions.isEmpty() || stepsLeft[0]-- <= 0) {
            return true;
        }
        Resources first = portions.get(0);
        return zonesFor(first, used)
                .anyMatch(zone -> canLieIn(used.minus(zone, first), portions.subList(1, portions.size()), stepsLeft));
    }

    private IntStream zonesFor(Resources portion, ZoneAmounts amounts) {
        return IntStream.range(0, machine.size()).filter(zone -> amounts.covers(1 << zone, portion));
    }
}
