package io.plimsoll.analysis.diagnosis;

import static io.plimsoll.lab.Devices.CLASS;
import static io.plimsoll.lab.Devices.OWN_CLAIM;
import static io.plimsoll.lab.Devices.asking;
import static io.plimsoll.lab.Devices.heldBy;
import static io.plimsoll.lab.Devices.sharedClaim;
import static io.plimsoll.lab.Devices.slice;
import static io.plimsoll.lab.Devices.template;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DeviceCausesTest {
    private static final String SPEC = Diagnosed.CONTAINER + ", " + OWN_CLAIM;

    @Test
    void aPendingPodLearnsWhoHoldsItsDevice() {
        PodProblem problem = Diagnosed.rootProblem(
                Diagnosed.node("n"),
                CLASS,
                slice("n", 1),
                template(asking("")),
                Diagnosed.pod("holder", "", "nodeName: n, " + SPEC, "phase: Running"),
                heldBy("holder", "n", 0),
                Diagnosed.pending("", SPEC));

        assertThat(problem.code()).isEqualTo(ProblemCode.Unschedulable);
        assertThat(problem.toString())
                .contains(
                        "It would fit on n, but", "the request gpus needs 1 device", "held by the pod default/holder");
    }

    @Test
    void theClaimThatWasGeneratedCountsAndNotItsTemplate() {
        PodProblem problem = Diagnosed.rootProblem(
                Diagnosed.node("n"),
                CLASS,
                slice("n", 1),
                template(asking("")),
                sharedClaim(asking("count: 2")),
                Diagnosed.pod(
                        "p",
                        "",
                        SPEC,
                        "phase: Pending, resourceClaimStatuses: [{name: gpu, resourceClaimName: shared}]"));

        assertThat(problem.toString()).contains("in the ResourceClaim shared, the request gpus needs 2 devices");
    }
}
