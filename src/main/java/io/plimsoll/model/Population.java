package io.plimsoll.model;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** The pods, filed by key, by node and by label. */
public record Population(Pods pods, PMap<String, Occupancy> occupancies, PodIndex index) {
    static final Population EMPTY = new Population(Pods.NONE, HashTreePMap.empty(), PodIndex.EMPTY);

    Population with(Pod pod) {
        // After a missed deletion, the same key can be a new pod on another node.
        Pod previous = pods.get(pod.key());
        PMap<String, Occupancy> next = vacatedBy(previous);
        if (pod.nodeName() != null) {
            next = next.plus(
                    pod.nodeName(),
                    next.getOrDefault(pod.nodeName(), Occupancy.EMPTY).plus(pod));
        }
        return new Population(pods.plus(pod), next, (previous == null ? index : index.minus(previous)).plus(pod));
    }

    Population without(ObjectKey key) {
        Pod pod = pods.get(key);
        return pod == null ? this : new Population(pods.minus(key), vacatedBy(pod), index.minus(pod));
    }

    private PMap<String, Occupancy> vacatedBy(@Nullable Pod pod) {
        if (pod == null || pod.nodeName() == null) {
            return occupancies;
        }
        Occupancy rest = Objects.requireNonNull(occupancies.get(pod.nodeName())).minus(pod);
        return rest.pods().isEmpty() ? occupancies.minus(pod.nodeName()) : occupancies.plus(pod.nodeName(), rest);
    }
}
