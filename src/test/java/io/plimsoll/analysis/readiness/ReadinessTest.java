package io.plimsoll.analysis.readiness;

import static io.plimsoll.lab.Yaml.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.analysis.readiness.Signal.SignalStatus;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.cluster.Cluster;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadinessTest {

    private static final String READY = "{type: Ready, status: 'True'}";
    private static final String HEALTHY = node("", "capacity: {cpu: 10, pods: 110}, conditions: [" + READY + "]");

    @ParameterizedTest
    @CsvSource({
        "DiskPressure, True, Fail",
        "DiskPressure, False, Pass",
        "DiskPressure, Unknown, Unknown",
        "FrequentKubeletRestart, True, Fail",
        "CperHardwareErrorFatal, True, Fail",
        "NetworkingReady, False, Fail",
        "EtcdIsVoter, True, Pass",
        "VMEventScheduled, True, Warn",
        "NeverHeardOf, True, Unknown",
        "NeverHeardOf, False, Unknown"
    })
    void theConditionTypeDecidesWhichStatusIsHealthy(String type, String status, SignalStatus expected) {
        Readiness readiness = of(node("", "conditions: [%s, {type: %s, status: '%s'}]".formatted(READY, type, status)));

        assertThat(signal(readiness, type).status()).isEqualTo(expected);
        assertThat(readiness.verdict()).isEqualTo(expected == SignalStatus.Fail ? Verdict.NotReady : Verdict.Ready);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        node.cloudprovider.kubernetes.io/uninitialized | True    | ok                    | NotInitialized | NotReady
        node.cloudprovider.kubernetes.io/shutdown      | Unknown | silent                | Stopped        | NotReady
        node.cloudprovider.kubernetes.io/shutdown      | False   | node is shutting down | Stopped        | NotReady
        other                                          | False   | node is shutting down | ShuttingDown   | NotReady
        node.kubernetes.io/out-of-service              | Unknown | silent                | OutOfService   | NotReady
        node.kubernetes.io/out-of-service              | True    | ok                    | TaintLeftOver  | Ready
        node.cloudprovider.kubernetes.io/shutdown      | True    | ok                    | TaintLeftOver  | Ready
        """)
    void theMachineSignalSaysWhatHasBecomeOfTheMachine(
            String taint, String ready, String message, String reason, Verdict verdict) {
        Readiness readiness = of(
                "{kind: Node, metadata: {name: a}, spec: {taints: [{key: %s, effect: NoSchedule}]}, status: {conditions: [{type: Ready, status: '%s', message: %s}]}}"
                        .formatted(taint, ready, message));

        assertThat(signal(readiness, "Machine").reason()).isEqualTo(reason);
        assertThat(readiness.verdict()).isEqualTo(verdict);
    }

    @Test
    void readyUnknownFailsButNoReportAtAllIsUnknown() {
        assertThat(of(node("", "conditions: [{type: Ready, status: Unknown}]")).verdict())
                .isEqualTo(Verdict.NotReady);
        assertThat(of(node("", "")).verdict()).isEqualTo(Verdict.Unknown);
    }

    @ParameterizedTest
    @CsvSource({
        "node.cilium.io/agent-not-ready, NotReady, true",
        "readiness.k8s.io/network, NotReady, true",
        "karpenter.sh/disrupted, Ready, false",
        "node.kubernetes.io/unschedulable, Ready, false",
        "DeletionCandidateOfClusterAutoscaler, Ready, true",
        "dedicated, Ready, true"
    })
    void aTaintMeansStartingLeavingOrNothing(String key, Verdict verdict, boolean schedulable) {
        Readiness readiness =
                of(node("taints: [{key: %s, effect: NoSchedule}]".formatted(key), "conditions: [" + READY + "]"));

        assertThat(readiness.verdict()).isEqualTo(verdict);
        assertThat(readiness.schedulable()).isEqualTo(schedulable);
    }

    @Test
    void anUnhealthyDeviceFailsButAReservationDoesNot() {
        String status =
                "capacity: {cpu: 4, x.io/gpu: 4}, allocatable: {cpu: 3, x.io/gpu: %d}, conditions: [" + READY + "]";

        assertThat(of(node("", status.replace("%d", "4"))).verdict()).isEqualTo(Verdict.Ready);
        assertThat(signal(of(node("", status.replace("%d", "3"))), "Devices").message())
                .contains("1 of 4 x.io/gpu");
    }

    @Test
    void onlyANodeCriticalDaemonSetWithoutAReadyPodFails() {
        String down = pod("old", "DaemonSet", "system-node-critical", "False", 0);

        assertThat(of(HEALTHY, down).failures()).extracting(Signal::name).containsExactly("CriticalDaemonSets");
        assertThat(of(HEALTHY, down, pod("surge", "DaemonSet", "system-node-critical", "True", 0))
                        .failures())
                .isEmpty();
        assertThat(of(HEALTHY, pod("logs", "DaemonSet", "system-cluster-critical", "False", 0))
                        .failures())
                .isEmpty();
        assertThat(of(HEALTHY, pod("web", "ReplicaSet", "system-node-critical", "False", 0))
                        .failures())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"9000, Pass", "9001, Warn", "12000, Warn"})
    void aFullNodeIsOnlyAWarning(int millicores, SignalStatus expected) {
        Readiness readiness = of(HEALTHY, pod("big", "Job", "none", "True", millicores));

        assertThat(signal(readiness, "Headroom").status()).isEqualTo(expected);
        assertThat(readiness.verdict()).isEqualTo(Verdict.Ready);
    }

    @Test
    void anUnconfirmedHeartbeatLossDoesNotFailTheNode() {
        String lease = "{kind: Lease, metadata: {name: a, namespace: kube-node-lease}, spec: {renewTime: %s}}";

        Readiness anHourLater = at(NOW.plusSeconds(3600), HEALTHY, lease.formatted(NOW));

        assertThat(signal(anHourLater, "Heartbeat").reason()).isEqualTo("HeartbeatOverdue");
        assertThat(anHourLater.verdict()).isEqualTo(Verdict.Ready);
    }

    private static String node(String spec, String status) {
        return "{kind: Node, metadata: {name: a}, spec: {%s}, status: {%s}}".formatted(spec, status);
    }

    private static String pod(String name, String owner, String priorityClass, String ready, int millicores) {
        return """
                kind: Pod
                metadata: {name: %s, ownerReferences: [{kind: %s, name: owner, controller: true}]}
                spec: {nodeName: a, priorityClassName: %s, containers: [{name: c, resources: {requests: {cpu: %dm}}}]}
                status: {phase: Running, conditions: [{type: Ready, status: "%s"}]}
                """.formatted(name, owner, priorityClass, millicores, ready);
    }

    private static Readiness of(String... objects) {
        return at(NOW, objects);
    }

    private static Readiness at(Instant now, String... objects) {
        Cluster cluster = Yaml.cluster(objects);
        return Yaml.evaluator(cluster, List.of(), now)
                .evaluate(cluster.node("a").orElseThrow());
    }

    private static Signal signal(Readiness readiness, String name) {
        return readiness.signals().stream()
                .filter(signal -> signal.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
