package io.plimsoll.model.device;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.pod.Pod;
import java.util.Optional;

/**
 * An entry of a pod's {@code spec.resourceClaims}.
 *
 * @param source the name of a ResourceClaimTemplate if {@code isFromTemplate}, and else of a ResourceClaim
 */
public record PodResourceClaim(String name, String source, boolean isFromTemplate) {

    public ObjectKey sourceFor(Pod pod) {
        return new ObjectKey(pod.key().namespace(), source);
    }

    /** A claim that is not generated yet gets a name with spaces, which cannot clash with a real one. */
    public ObjectKey claimFor(Pod pod) {
        if (!isFromTemplate) {
            return sourceFor(pod);
        }
        String generated = pod.status().report().generatedClaims().get(name);
        return new ObjectKey(
                pod.key().namespace(),
                generated == null ? name + " of " + pod.key().name() : generated);
    }

    /** What the pod's own claim asks for, or would ask for. Empty for a claim that is not from a template. */
    public Optional<DeviceClaim> generatedFor(Pod pod, Catalog catalog) {
        return !isFromTemplate
                ? Optional.empty()
                : ResourceClaim.find(claimFor(pod), catalog)
                        .map(ResourceClaim::devices)
                        .or(() -> ResourceClaimTemplate.find(sourceFor(pod), catalog)
                                .map(ResourceClaimTemplate::devices));
    }
}
