package io.plimsoll.engine.kubelet.topology;

import io.plimsoll.model.cluster.Update;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a kubelet's resource managers say about a pod. It is admitted if there is neither a refusal nor a doubt.
 *
 * @param unchecked why the verdict is not known
 * @param stateAfter what to remember once the pod is bound, so that the next pod sees what this one took
 */
public record NumaVerdict(
        @Nullable KubeletRefusal refusal,
        @Nullable String unchecked,
        @Nullable Update stateAfter) {
    public static final NumaVerdict ADMITTED = new NumaVerdict(null, null, null);

    static NumaVerdict refused(KubeletRefusal refusal) {
        return new NumaVerdict(refusal, null, null);
    }

    static NumaVerdict unknown(Doubt doubt) {
        return new NumaVerdict(null, doubt.entry(), null);
    }

    /** Call it once the pod is bound. */
    public void recordWith(Consumer<Update> apply) {
        if (stateAfter != null) {
            apply.accept(stateAfter);
        }
    }

    /** For a pod whose scheduler may avoid the nodes that would refuse it. */
    public NumaVerdict withOtherScheduler() {
        return doubting(Doubt.OTHER_SCHEDULER);
    }

    NumaVerdict doubting(Doubt doubt) {
        return refusal == null ? this : new NumaVerdict(null, doubt.entry(), stateAfter);
    }

    NumaVerdict leaving(Update state) {
        return new NumaVerdict(refusal, unchecked, state);
    }
}
