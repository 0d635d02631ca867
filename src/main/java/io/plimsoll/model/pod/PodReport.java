package io.plimsoll.model.pod;

import io.plimsoll.model.packed.Packed;
import io.plimsoll.model.packed.Packer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the kubelet has reported about a pod. The report of a pod that has always been healthy has no timestamps, so
 * replicas can share it.
 *
 * @param reason why the pod as a whole has failed, such as {@code Evicted}; usually empty
 * @param awaitsSandbox its volumes or its network are not set up yet
 * @param unmetReadinessGates the kubelet's message about readiness gates that are not met; usually empty
 * @param generatedClaims the name of the ResourceClaim that was made for each entry of {@code spec.resourceClaims} that has a template
 */
public record PodReport(
        String reason,
        String message,
        boolean awaitsSandbox,
        String unmetReadinessGates,
        List<String> finalizers,
        List<ContainerStatus> containers,
        @Nullable Disruption disruption,
        Map<String, String> generatedClaims) {

    /** The values of {@code status.reason} with which a kubelet evicts or stops a pod. */
    public static final Set<String> KUBELET_EVICTION_REASONS =
            Set.of("Evicted", "Preempting", "Terminated", "NodeShutdown", "Shutdown");

    private static final Packer<PodReport> PACKER = new Packer<>(PodReport.class);

    static final PodReport NONE = new PodReport("", "", false, "", List.of(), List.of(), null, Map.of());

    /** The condition {@code DisruptionTarget=True}, which is set just before a pod is evicted or preempted. */
    public record Disruption(
            String reason, String message, @Nullable Instant since) {}

    public enum State {
        Waiting,
        Running,
        Terminated
    }

    /**
     * One container.
     *
     * @param reason why it waits
     * @param runningSince set only for a container that is unready or was restarted
     * @param lastExit how it ended if it is terminated, and otherwise how its previous run did
     */
    public record ContainerStatus(
            String name,
            State state,
            boolean ready,
            boolean started,
            int restarts,
            @Nullable String reason,
            @Nullable String message,
            @Nullable Instant runningSince,
            @Nullable Exit lastExit) {}

    /** The message comes from the container runtime. A container's own termination message is not kept. */
    public record Exit(
            int exitCode,
            String reason,
            @Nullable String message,
            @Nullable Instant startedAt,
            @Nullable Instant finishedAt) {}

    public Packed<PodReport> packed() {
        return PACKER.pack(this);
    }

    /** Without anything that the kubelet reported. */
    PodReport cleared() {
        return generatedClaims.isEmpty()
                ? NONE
                : new PodReport("", "", false, "", List.of(), List.of(), null, generatedClaims);
    }

    public Optional<ContainerStatus> container(String name) {
        for (ContainerStatus container : containers) {
            if (container.name().equals(name)) {
                return Optional.of(container);
            }
        }
        return Optional.empty();
    }
}
