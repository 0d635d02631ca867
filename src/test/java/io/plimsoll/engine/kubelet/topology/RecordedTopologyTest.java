package io.plimsoll.engine.kubelet.topology;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.lab.Recorded;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.KubeletDeclarations;
import io.plimsoll.model.pod.Pod;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Real kubelets got these pods one after another. */
class RecordedTopologyTest {
    /** These verdicts depend on what Kubernetes does not publish: the CPUs' numbering, and the groups under best-effort. */
    private static final Map<String, Doubt> UNKNOWABLE = Map.of(
            "s71m13-p5",
            Doubt.CORES,
            "s71m13-p16",
            Doubt.CORES,
            "s71m13-p35",
            Doubt.CORES,
            "s71m13-p48",
            Doubt.CORES,
            "s71m16-p5",
            Doubt.MEMORY_GROUPS);

    static Stream<Named<JsonNode>> machines() {
        return Recorded.named("topology");
    }

    @ParameterizedTest
    @MethodSource("machines")
    void eachPodGetsTheKubeletsVerdictFromTheTopologyJustBeforeIt(JsonNode machine) {
        Cluster cluster = withNodeOf(machine);
        for (JsonNode recorded : machine.get("cases")) {
            cluster = Yaml.update(recorded.get("topology").toString()).applyTo(cluster, Yaml.NOW);
            Pod pod = podOf(recorded);

            check(new NumaAdmission(cluster, kubeletOf(machine)).verdictOn(pod, nameOf(machine), cluster), recorded);

            cluster = isAdmitted(recorded) ? cluster.withPod(pod.boundTo(nameOf(machine))) : cluster;
        }
    }

    /** This needs not only each verdict, but also which NUMA nodes each pod gets. */
    @ParameterizedTest
    @MethodSource("machines")
    void allVerdictsFollowFromTheTopologyOfTheEmptyNode(JsonNode machine) {
        Cluster cluster =
                Yaml.update(machine.at("/cases/0/topology").toString()).applyTo(withNodeOf(machine), Yaml.NOW);
        NumaAdmission admission = new NumaAdmission(cluster, kubeletOf(machine));
        for (JsonNode recorded : machine.get("cases")) {
            Pod pod = podOf(recorded);
            NumaVerdict verdict = admission.verdictOn(pod, nameOf(machine), cluster);

            check(verdict, recorded);

            if (isAdmitted(recorded)) {
                cluster = cluster.withPod(pod.boundTo(nameOf(machine)));
                cluster = verdict.stateAfter() == null
                        ? cluster
                        : verdict.stateAfter().applyTo(cluster, Yaml.NOW);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("machines")
    void withoutATopologyAVerdictIsRightOrUnknown(JsonNode machine) {
        Cluster cluster = withNodeOf(machine);
        for (JsonNode recorded : machine.get("cases")) {
            Pod pod = podOf(recorded);
            NumaVerdict verdict =
                    new NumaAdmission(cluster, kubeletOf(machine)).verdictOn(pod, nameOf(machine), cluster);

            if (verdict.unchecked() == null) {
                assertThat(verdict.refusal() == null)
                        .as("%s is admitted", pod.key())
                        .isEqualTo(isAdmitted(recorded));
            }

            cluster = isAdmitted(recorded) ? cluster.withPod(pod.boundTo(nameOf(machine))) : cluster;
        }
    }

    private static void check(NumaVerdict verdict, JsonNode recorded) {
        String pod = recorded.at("/pod/metadata/name").asText();
        assertThat(verdict.unchecked())
                .as(pod)
                .isEqualTo(UNKNOWABLE.containsKey(pod) ? UNKNOWABLE.get(pod).entry() : null);
        if (verdict.unchecked() != null) {
            return;
        }
        KubeletRefusal refusal = verdict.refusal();
        assertThat(refusal == null ? null : refusal.reason())
                .as("%s: %s", pod, refusal)
                .isEqualTo(recorded.get("reason").textValue());
        if (refusal != null && recorded.has("message")) {
            assertThat("Pod was rejected: " + refusal.message())
                    .as(pod)
                    .isEqualTo(recorded.get("message").asText());
        }
    }

    private static boolean isAdmitted(JsonNode recorded) {
        return recorded.get("reason").isNull();
    }

    private static String nameOf(JsonNode machine) {
        return machine.get("name").asText();
    }

    private static Cluster withNodeOf(JsonNode machine) {
        ObjectNode node = machine.get("node").deepCopy();
        if (machine.has("threadsPerCore")) {
            node.withObject("/metadata/labels")
                    .put(
                            CoreLayout.SMT_LABEL,
                            String.valueOf(machine.get("threadsPerCore").asInt() > 1));
        }
        return Yaml.cluster(node.toString());
    }

    private static Pod podOf(JsonNode recorded) {
        return Yaml.cluster(recorded.get("pod").toString())
                .pods()
                .values()
                .iterator()
                .next();
    }

    private static KubeletDeclarations kubeletOf(JsonNode machine) {
        return Yaml.kubelets(machine.get("kubeletConfig").toString());
    }
}
