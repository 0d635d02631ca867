package io.plimsoll.analysis.diagnosis;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Events;
import io.plimsoll.model.cluster.Kind;
import java.util.Set;
import java.util.function.Function;

/**
 * What a diagnosis needs to know beyond the cluster and the pod's own Events.
 *
 * @param readyNodes some nodes that are known to be Ready, so that a long list need not look them up for each pod
 */
public record Lookups(Set<Kind> unknownKinds, Function<ObjectKey, Events> claimEvents, Set<String> readyNodes) {
    public Lookups(Set<Kind> unknownKinds, Function<ObjectKey, Events> claimEvents) {
        this(unknownKinds, claimEvents, Set.of());
    }

    /** For a cluster of which every kind is known, and whose claims have no Events. */
    public static final Lookups NONE = new Lookups(Set.of(), claim -> Events.NONE);

    boolean knows(Kind kind) {
        return !unknownKinds.contains(kind);
    }

    Events eventsOfClaim(ObjectKey claim) {
        return claimEvents.apply(claim);
    }
}
