package io.plimsoll.model.pod;

import io.plimsoll.model.packed.Packed;
import io.plimsoll.model.packed.Packer;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a pod's spec says about how it starts, is probed and stops. It holds no command, argument or header.
 *
 * @param containers in the order of {@link PodResources#containers()}
 * @param mountsVolumes it has a ConfigMap, a Secret, a PersistentVolumeClaim or a hostPath that the kubelet must mount
 *     first
 * @param ignored the finding codes that its annotation silences
 * @param admission null if unknown, as in a snapshot that an earlier release saved
 */
public record Lifecycle(
        RestartPolicy restartPolicy,
        long graceSeconds,
        List<Checks> containers,
        boolean mountsVolumes,
        Set<String> ignored,
        ScaleDownRules scaleDown,
        @Nullable AdmissionSettings admission) {

    /** The API server's default for terminationGracePeriodSeconds. */
    public static final int DEFAULT_GRACE_SECONDS = 30;

    private static final Packer<Lifecycle> PACKER = new Packer<>(Lifecycle.class);

    public Packed<Lifecycle> packed() {
        return PACKER.pack(this);
    }

    public enum RestartPolicy {
        Always,
        OnFailure,
        Never
    }

    /** The ports that a container declares. A serving port is a TCP port that is not for monitoring. */
    public enum Ports {
        NONE,
        SERVING,
        OTHER
    }

    /**
     * One container's probes and hooks.
     *
     * @param restartPolicy the container's own, or else the pod's
     * @param probesAlike the liveness and readiness probes perform exactly the same check
     */
    public record Checks(
            String name,
            RestartPolicy restartPolicy,
            Ports ports,
            @Nullable Probe startup,
            @Nullable Probe liveness,
            @Nullable Probe readiness,
            boolean probesAlike,
            @Nullable Hook postStart,
            @Nullable Hook preStop) {}

    /**
     * A postStart or preStop hook.
     *
     * @param sleepSeconds the minimum time that it is known to take; null if that is unknown
     */
    public record Hook(@Nullable Long sleepSeconds) {}
}
