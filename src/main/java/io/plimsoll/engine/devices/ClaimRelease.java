package io.plimsoll.engine.devices;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.device.ResourceClaim;
import io.plimsoll.model.pod.Pod;
import java.time.Instant;

/** How ResourceClaims lose their devices. */
public final class ClaimRelease {
    private ClaimRelease() {}

    /** Once a pod is gone, its own claims are deleted, and a shared claim is deallocated if no other pod uses it. */
    public static Cluster afterDeleting(ObjectKey pod, Cluster cluster) {
        Cluster released = cluster;
        for (ResourceClaim claim : cluster.catalog().devices().claimsReservedFor(pod)) {
            released = claim.isOwnedByPod()
                    ? Kind.ResourceClaim.removal(claim.key()).applyTo(released, Instant.EPOCH)
                    : released.with(Kind.ResourceClaim, claim.key(), claim.releasedBy(pod));
        }
        return released;
    }

    /** Whether the claim keeps its devices even though this pod fits nowhere with them. */
    public static boolean hasOtherConsumers(ResourceClaim claim, Pod pod, Cluster cluster) {
        return !claim.reservedFor().stream().allMatch(ResourceClaim.Consumer::isPod)
                || claim.pods()
                        .filter(key -> !key.equals(pod.key()))
                        .map(cluster.pods()::get)
                        .anyMatch(other -> other != null && !other.isFinished());
    }
}
