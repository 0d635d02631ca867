package io.plimsoll.engine.kubelet.topology;

import io.plimsoll.model.node.NodeResourceTopology.NumaZone;
import io.plimsoll.model.quantity.ResourceList;
import io.plimsoll.model.quantity.ResourceNames;
import io.plimsoll.model.quantity.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Amounts by NUMA node. A set of NUMA nodes is a bit mask here, as in the kubelet. */
record ZoneAmounts(List<Resources> byZone) {
    static ZoneAmounts none(int zones) {
        return new ZoneAmounts(Collections.nCopies(zones, Resources.NONE));
    }

    static ZoneAmounts of(List<NumaZone> zones, Function<NumaZone, Resources> amounts) {
        return new ZoneAmounts(
                zones.stream().map(amounts).map(Resources::withoutZeros).toList());
    }

    static IntStream zonesIn(int mask) {
        return IntStream.iterate(mask, rest -> rest != 0, rest -> rest & (rest - 1))
                .map(Integer::numberOfTrailingZeros);
    }

    long at(int zone, String resource) {
        return byZone.get(zone).get(resource);
    }

    long in(int mask, String resource) {
        long sum = 0;
        for (int rest = mask; rest != 0; rest &= rest - 1) {
            sum += at(Integer.numberOfTrailingZeros(rest), resource);
        }
        return sum;
    }

    boolean covers(int mask, Resources wanted) {
        return wanted.names().stream().allMatch(resource -> in(mask, resource) >= wanted.get(resource));
    }

    ZoneAmounts plus(int zone, String resource, long amount) {
        return amount == 0
                ? this
                : plus(zone, Resources.of(ResourceList.EMPTY.with(resource, ResourceNames.quantity(resource, amount))));
    }

    ZoneAmounts plus(int zone, Resources more) {
        return with(zone, byZone.get(zone).plus(more));
    }

    /** No amount falls below zero. */
    ZoneAmounts minus(int zone, Resources less) {
        return with(zone, Resources.of(byZone.get(zone).toResourceList().minusDownToZero(less.toResourceList())));
    }

    ZoneAmounts plus(ZoneAmounts other) {
        ZoneAmounts sum = this;
        for (int zone = 0; zone < byZone.size(); zone++) {
            sum = sum.plus(zone, other.byZone.get(zone));
        }
        return sum;
    }

    ZoneAmounts minus(ZoneAmounts other) {
        ZoneAmounts rest = this;
        for (int zone = 0; zone < byZone.size(); zone++) {
            rest = rest.minus(zone, other.byZone.get(zone));
        }
        return rest;
    }

    private ZoneAmounts with(int zone, Resources amounts) {
        List<Resources> changed = new ArrayList<>(byZone);
        changed.set(zone, amounts.withoutZeros());
        return new ZoneAmounts(List.copyOf(changed));
    }
}
