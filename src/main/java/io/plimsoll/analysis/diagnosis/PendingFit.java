package io.plimsoll.analysis.diagnosis;

import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.engine.workloads.WorkloadPlacement;
import io.plimsoll.model.autoscaling.ScaleUp;
import io.plimsoll.model.pod.Pod;
import org.jspecify.annotations.Nullable;

/**
 * Plimsoll's own placement result for a pod that has no node.
 *
 * @param cause what to do about a pod that does not fit; null if that was not worked out
 */
public record PendingFit(
        boolean fits,
        String message,
        @Nullable Cause cause,
        @Nullable ScaleUp scaleUp) {

    public static PendingFit of(Pod pod, WorkloadPlacement placement, Placer placer) {
        String unchecked = placement.unchecked().isEmpty()
                ? ""
                : " Not evaluated: " + String.join("; ", placement.unchecked()) + ".";
        if (placement.placed() > 0) {
            String refusal = placement.fits() ? "" : " " + placement.message();
            return new PendingFit(
                    true,
                    "There is room on " + placement.placements().get(0).node() + "." + refusal + unchecked,
                    null,
                    null);
        }
        return new PendingFit(
                false,
                placement.message() + unchecked,
                new SchedulingCauses(pod, placement, placer).cause(),
                placement.scaleUp());
    }

    public static PendingFit notFitting(String message) {
        return new PendingFit(false, message, null, null);
    }
}
