package io.plimsoll.analysis.simulation;

import io.plimsoll.engine.admission.Quotas;
import io.plimsoll.engine.admission.ReplacementChecks;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.Sentence;
import io.plimsoll.model.packed.Packed;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Lifecycle;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.pod.PodResources;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Passes replacements through the API server's admission, and keeps the quotas' usage. */
final class ReplacementAdmission {

    private static final String REFUSED = "The API server refuses the replacement: ";

    /** Everything that admission reads of a replacement. */
    private record Template(
            String namespace, PodResources resources, Constraints.Priority priority, Packed<Lifecycle> lifecycle) {
        static Template of(Pod pod) {
            return new Template(
                    pod.key().namespace(), pod.resources(), pod.constraints().priority(), pod.packedLifecycle());
        }
    }

    private record Verdict(Template template, PodResources resources, Optional<Obstruction> refusal) {}

    private final ReplacementChecks admission;
    private final Quotas quotas;

    /** The replicas of a workload come one after another, so most can reuse the verdict on the one before. */
    private @Nullable Verdict last;

    ReplacementAdmission(SchedulingState state) {
        admission = new ReplacementChecks(state.cluster(), state::knows);
        quotas = new Quotas(state.cluster());
    }

    ReplacementAdmission(ReplacementAdmission original) {
        admission = original.admission;
        quotas = original.quotas.fork();
    }

    DisplacedPod create(DisplacedPod displaced) {
        Pod template = displaced.template();
        Verdict verdict = verdictOn(template);
        Pod replacement = template.withSpec(verdict.resources(), template.constraints());
        Optional<Obstruction> refusal = verdict.refusal()
                .or(() -> quotas.refusal(replacement)
                        .map(message -> new Obstruction(
                                Simulation.Obstacle.QuotaRefused,
                                Sentence.ended(REFUSED + message),
                                "Change the ResourceQuota, or what the namespace's pods request.")));
        if (refusal.isPresent()) {
            return displaced.stoppedBy(refusal.get());
        }
        quotas.charge(replacement);
        return displaced.admittedWith(verdict.resources());
    }

    private Verdict verdictOn(Pod pod) {
        Template template = Template.of(pod);
        if (last == null || !last.template().equals(template)) {
            Pod defaulted = admission.withDefaults(pod);
            last = new Verdict(
                    template,
                    defaulted.resources(),
                    admission
                            .refusal(defaulted)
                            .map(found -> new Obstruction(
                                    Simulation.Obstacle.AdmissionRefused,
                                    Sentence.ended(REFUSED + found.message()),
                                    found.fix())));
        }
        return last;
    }

    /** Whether a quota has room for the replacement only once the old pod is gone. */
    boolean isQuotaFullFor(Pod old) {
        return quotas.refusal(old).isPresent();
    }

    void release(Pod deleted) {
        quotas.release(deleted);
    }
}
