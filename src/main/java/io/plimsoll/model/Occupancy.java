package io.plimsoll.model;

import io.plimsoll.quantity.Quantity;
import io.plimsoll.quantity.ResourceList;
import io.plimsoll.quantity.ResourceNames;
import io.plimsoll.quantity.Resources;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/** The pods bound to one node, and the totals of those that have not finished. */
public record Occupancy(PSortedMap<ObjectKey, Pod> pods, Resources requested, Resources limits) {
    public static final Occupancy EMPTY = new Occupancy(TreePMap.empty(), Resources.NONE, Resources.NONE);

    private static final Resources ONE_POD = Resources.of(ResourceList.EMPTY.with(ResourceNames.PODS, Quantity.of(1)));

    Occupancy plus(Pod pod) {
        PSortedMap<ObjectKey, Pod> more = pods.plus(pod.key(), pod);
        if (pod.isFinished()) {
            return new Occupancy(more, requested, limits);
        }
        return new Occupancy(
                more,
                requested.plus(pod.footprint().requests()).plus(ONE_POD).withoutZeros(),
                limits.plus(pod.footprint().limits()).withoutZeros());
    }

    Occupancy minus(Pod pod) {
        PSortedMap<ObjectKey, Pod> fewer = pods.minus(pod.key());
        if (pod.isFinished()) {
            return new Occupancy(fewer, requested, limits);
        }
        if (requested.isSaturated() || limits.isSaturated()) {
            Occupancy recounted = EMPTY;
            for (Pod remaining : fewer.values()) {
                recounted = recounted.plus(remaining);
            }
            return recounted;
        }
        return new Occupancy(
                fewer,
                requested.minus(pod.footprint().requests()).minus(ONE_POD).withoutZeros(),
                limits.minus(pod.footprint().limits()).withoutZeros());
    }
}
