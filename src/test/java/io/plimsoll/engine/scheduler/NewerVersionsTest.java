package io.plimsoll.engine.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.engine.workloads.WorkloadPlacement;
import io.plimsoll.lab.Http;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Platform;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of 1.35 to 1.37. Their binaries were not run, so the expected values are from their documentation. */
class NewerVersionsTest {

    @ParameterizedTest
    @CsvSource({"35, 'new,old'", "36, new"})
    void aPodThatRestartsAllContainersNeedsANodeThatDeclaresIt(int minor, String feasible) {
        WorkloadPlacement placement = place(
                minor,
                pod(
                        "restartPolicy: Never, restartPolicyRules: [{action: RestartAllContainers, exitCodes: {operator: In, values: [9]}}]",
                        ""),
                node("old", "", ""),
                node("new", "", "declaredFeatures: [RestartAllContainersOnContainerExits]"));

        assertThat(feasibleNodes(placement)).isEqualTo(feasible);
    }

    /** Half of the CPU and none of the memory is a balance of 75, and the empty node's is 100. */
    @ParameterizedTest
    @CsvSource({"35, 75", "36, 62"})
    void theBalanceScoreIsForTheChange(int minor, long score) {
        WorkloadPlacement placement = place(minor, pod(cpu(5), ""), node("a", "", ""), node("b", "", ""));

        assertThat(Http.JSON
                        .valueToTree(placement)
                        .at("/nodes/0/scores/NodeResourcesBalancedAllocation")
                        .asLong())
                .isEqualTo(score);
    }

    @ParameterizedTest
    @CsvSource({"2, true", "3, false"})
    void aPodThatIsShrinkingStillHoldsItsOldRequest(int cpus, boolean fits) {
        String shrinking = """
                {kind: Pod, metadata: {name: big}, spec: {nodeName: a, resources: {requests: {cpu: 2}}, containers: [{name: c}]},
                 status: {resources: {requests: {cpu: 8}}, allocatedResources: {cpu: 8}}}""";

        assertThat(place(36, pod(cpu(cpus), ""), node("a", "", ""), shrinking).fits())
                .isEqualTo(fits);
    }

    @ParameterizedTest
    @CsvSource({"36, 'a,b'", "37, b"})
    void aCsiDriverCanKeepPodsOffNodesThatLackIt(int minor, String feasible) {
        WorkloadPlacement placement = place(
                minor,
                pod("", "volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]"),
                node("a", "", ""),
                node("b", "", ""),
                "{kind: CSIDriver, metadata: {name: disk}, spec: {preventPodSchedulingIfMissing: true}}",
                "{kind: CSINode, metadata: {name: b}, spec: {drivers: [{name: disk}]}}",
                "{kind: PersistentVolume, metadata: {name: pv}, spec: {csi: {driver: disk, volumeHandle: h}}}",
                """
                {kind: PersistentVolumeClaim, metadata: {name: data, annotations: {pv.kubernetes.io/bind-completed: 'yes'}},
                 spec: {volumeName: pv}, status: {phase: Bound}}""");

        assertThat(feasibleNodes(placement)).isEqualTo(feasible);
    }

    @Test
    void aTolerationMayCompareNumbersBehindAFeatureGate() {
        String pod = pod("", "tolerations: [{key: sla, operator: Gt, value: '900'}]");
        String taint = "taints: [{key: sla, value: '%d', effect: NoSchedule}]";
        String[] nodes = {node("good", taint.formatted(950), ""), node("poor", taint.formatted(900), "")};

        WorkloadPlacement placement = place(35, pod, nodes);

        assertThat(feasibleNodes(placement)).isEqualTo("good");
        assertThat(placement.unchecked()).singleElement().asString().contains("TaintTolerationComparisonOperators");
        assertThatThrownBy(() -> place(34, pod, nodes)).hasMessageContaining("must be Equal or Exists");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            schedulingGroup: {podGroupName: job} | workingDir: /                              | schedulingGroup
            workloadRef: {name: job}             | workingDir: /                              | workloadRef
            """)
    void whatIsNotModelledIsUnchecked(String spec, String container, String named) {
        assertThat(place(36, pod(container, spec), node("a", "", "")).unchecked())
                .singleElement()
                .asString()
                .contains(named);
    }

    private static String cpu(int cores) {
        return "resources: {requests: {cpu: " + cores + "}}";
    }

    private static String pod(String container, String spec) {
        return "{kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: c, %s}], %s}}"
                .formatted(container, spec);
    }

    private static String node(String name, String spec, String status) {
        return "{kind: Node, metadata: {name: %s}, spec: {%s}, status: {allocatable: {cpu: 10, memory: 10Gi, pods: 110}, %s}}"
                .formatted(name, spec, status);
    }

    private static WorkloadPlacement place(int minor, String pod, String... objects) {
        Cluster cluster = Yaml.cluster(objects).withPlatform(new Platform(minor, Platform.Provider.NONE));
        return Yaml.place(cluster, pod).workloads().get(0);
    }

    private static String feasibleNodes(WorkloadPlacement placement) {
        return placement.nodes().stream()
                .filter(NodeVerdict::feasible)
                .map(NodeVerdict::name)
                .sorted()
                .collect(Collectors.joining(","));
    }
}
