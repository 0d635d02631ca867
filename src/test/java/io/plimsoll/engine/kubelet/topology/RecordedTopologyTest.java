package io.plimsoll.engine.kubelet.topology;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.lab.Recorded;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.KubeletDeclarations;
import io.plimsoll.model.node.KubeletSettings;
import io.plimsoll.model.pod.Pod;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Real kubelets got these pods one after another. */
class RecordedTopologyTest {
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

            check(
                    new NumaAdmission(cluster, kubeletOf(machine)).verdictOn(pod, nameOf(machine), cluster),
                    recorded,
                    machine);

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

            check(verdict, recorded, machine);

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

    /** A verdict may be unknown only where it hangs on something that Kubernetes does not publish. */
    private static void check(NumaVerdict verdict, JsonNode recorded, JsonNode machine) {
        String pod = recorded.at("/pod/metadata/name").asText();
        JsonNode config = machine.get("kubeletConfig");
        if (verdict.unchecked() != null) {
            boolean isStrict = KubeletSettings.Topology.requiresAlignment(
                    config.get("topologyManagerPolicy").asText());
            assertThat(verdict.unchecked())
                    .as(pod)
                    .isIn(
                            config.has("cpuManagerPolicyOptions") ? Doubt.CORES.entry() : "",
                            isStrict ? "" : Doubt.MEMORY_GROUPS.entry());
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
