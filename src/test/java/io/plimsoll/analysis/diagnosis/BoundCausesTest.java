package io.plimsoll.analysis.diagnosis;

import static io.plimsoll.analysis.diagnosis.Diagnosed.CONTAINER;
import static io.plimsoll.analysis.diagnosis.Diagnosed.LONG_AGO;
import static io.plimsoll.analysis.diagnosis.Diagnosed.READY;
import static io.plimsoll.analysis.diagnosis.Diagnosed.failed;
import static io.plimsoll.analysis.diagnosis.Diagnosed.node;
import static io.plimsoll.analysis.diagnosis.Diagnosed.ownedBy;
import static io.plimsoll.analysis.diagnosis.Diagnosed.pod;
import static io.plimsoll.analysis.diagnosis.Diagnosed.problems;
import static io.plimsoll.analysis.diagnosis.Diagnosed.rootProblem;
import static io.plimsoll.analysis.diagnosis.Diagnosed.waiting;
import static io.plimsoll.analysis.diagnosis.Diagnosed.warning;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.model.ObjectReference;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Made-up pods on a node, after situations that people have reported. The messages follow the kubelet's and containerd's. */
class BoundCausesTest {

    private static final String CRASHING =
            "phase: Running, containerStatuses: [{name: c, restartCount: 5, state: {waiting: {reason: CrashLoopBackOff}},"
                    + " lastState: {terminated: {exitCode: %d, reason: Error, startedAt: '2026-03-02T09:29:00Z', finishedAt: '2026-03-02T09:29:00Z'}}}]";
    private static final String RUNNING =
            "{name: %s, ready: true, started: true, state: {running: {startedAt: " + LONG_AGO + "}}}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FailedCreatePodSandBox | add cmd: failed to assign an IP address to container                       | StartFailed       | IP address
            FailedCreatePodSandBox | failed to get sandbox runtime: no runtime for "nvidia" is configured       | StartFailed       | RuntimeClass
            FailedCreatePodSandBox | container init was OOM-killed (memory limit too low?)                      | StartFailed       | memory limit
            FailedMount            | driver name disk.example.com not found in the list of registered CSI drivers | VolumeMountFailed | node plugin of disk.example.com on n
            """)
    void aSetupFailureGetsTheFixForItsCause(String reason, String message, ProblemCode code, String fix) {
        PodProblem problem = rootProblem(node("n"), waiting("", "ContainerCreating"), warning(reason, message));

        assertThat(problem.code()).isEqualTo(code);
        assertThat(problem.fix()).contains(fix);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            linux   | write /var/lib/containerd/tmp: no space left on device | disk
            windows | no match for platform in manifest: not found           | kubernetes.io/os: linux
            """)
    void aPullFailureIsFollowedToTheNode(String os, String error, String fix) {
        PodProblem problem = rootProblem(
                node("n", "kubernetes.io/os: " + os, "", ""),
                waiting("", "ImagePullBackOff"),
                warning("Failed", "Failed to pull image \"shop\": " + error));

        assertThat(problem.fix()).contains(fix);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UnexpectedAdmissionError | Allocate failed due to no healthy devices present                  | device plugin
            Evicted                  | Usage of EmptyDir volume "cache" exceeds the limit "1Gi".          | sizeLimit
            Evicted                  | Pod was rejected: The node had condition: [DiskPressure].          | Relieve the node
            Terminated               | Pod was terminated in response to imminent node shutdown.          | The node shut down
            """)
    void aPodThatTheKubeletEndedIsNotBlamedForItsRequests(String reason, String message, String fix) {
        assertThat(rootProblem(node("n"), failed(reason, message)).fix())
                .contains(fix)
                .doesNotContainIgnoringCase("request");
    }

    @Test
    void anInstantExitOnAnotherArchitectureIsNoticed() {
        PodProblem problem = rootProblem(
                node("n", "kubernetes.io/arch: arm64", "", ""),
                node("other", "kubernetes.io/arch: amd64", "", ""),
                pod("q", ownedBy("DaemonSet", "agent"), "nodeName: other, " + CONTAINER, "phase: Running, " + READY),
                pod("p", ownedBy("DaemonSet", "agent"), "nodeName: n, " + CONTAINER, CRASHING.formatted(1)));

        assertThat(problem.message()).contains("arm64", "ready only on amd64");
        assertThat(problem.fix()).contains("exec format error");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        n     | other                                     | is not ready         | only if you are sure
        n     | node.cloudprovider.kubernetes.io/shutdown | is a stopped machine | kubectl taint node n
        n     | node.kubernetes.io/out-of-service         | is out of service    | within 20 s
        other | other                                     | no longer exists     | within 80 s
        """)
    void theFixForAStuckPodDependsOnWhatBecameOfItsNode(String node, String taint, String state, String fix) {
        List<PodProblem> problems = Diagnosed.problems(
                node(node, "", "taints: [{key: " + taint + ", effect: NoSchedule}]", "")
                        .replace("'True'", "Unknown"),
                pod("p", "deletionTimestamp: " + Diagnosed.LONG_AGO, "nodeName: n, " + CONTAINER, "phase: Running"));

        assertThat(problems.get(0).fix()).contains(fix);
        assertThat(problems.get(1).message()).contains("The node n " + state);
    }

    @Test
    void aVolumeIsFollowedToTheDeadNodeThatHoldsIt() {
        String volume = "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]";
        PodProblem problem = rootProblem(
                node("n"),
                node("dead").replace("'True'", "Unknown"),
                "{kind: PersistentVolumeClaim, metadata: {name: data}, spec: {accessModes: [ReadWriteOnce]}, status: {phase: Bound}}",
                pod("q", "", "nodeName: dead, " + CONTAINER + ", " + volume, "phase: Running"),
                waiting(volume, "ContainerCreating"),
                warning("FailedAttachVolume", "Multi-Attach error for volume \"disk\""));

        assertThat(problem.fix()).contains("out-of-service");
        assertThat(problem.references()).contains(ObjectReference.toNode("dead"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            type: RollingUpdate | waits for a pod that is not ready
            type: OnDelete      | no pod is replaced until someone deletes it
            """)
    void aStatefulSetPodIsSaidToBeStuckOnItsRevision(String strategy, String why) {
        List<PodProblem> problems = problems(
                node("n"),
                "{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {updateStrategy: {%s}}, status: {updateRevision: db-new}}"
                        .formatted(strategy),
                pod(
                        "p",
                        "labels: {controller-revision-hash: db-old}, " + ownedBy("StatefulSet", "db"),
                        "nodeName: n, " + CONTAINER,
                        CRASHING.formatted(1)));

        assertThat(problems)
                .extracting(PodProblem::code)
                .containsExactly(ProblemCode.OutdatedRevision, ProblemCode.CrashLoop);
        assertThat(problems.get(0).message()).contains(why);
    }

    @Test
    void aPodThatStaysUnreadyAfterItsNodeReturnsHasAProblem() {
        String status = "phase: Running, " + READY.replace("True", "False") + ", containerStatuses: ["
                + RUNNING.formatted("c") + "]";

        assertThat(rootProblem(node("n"), pod("p", "", "nodeName: n, " + CONTAINER, status))
                        .code())
                .isEqualTo(ProblemCode.ReadyConditionStale);
    }

    @Test
    void aJobThatItsProxyKeepsRunningHasAProblem() {
        PodProblem problem = rootProblem(
                node("n"),
                pod(
                        "p",
                        ownedBy("Job", "report"),
                        "nodeName: n, restartPolicy: Never, containers: [{name: c}, {name: mesh-proxy}]",
                        "phase: Running, containerStatuses: [{name: c, state: {terminated: {exitCode: 0, finishedAt: %s}}}, %s]"
                                .formatted(LONG_AGO, RUNNING.formatted("mesh-proxy"))));

        assertThat(problem.code()).isEqualTo(ProblemCode.SidecarKeepsPodRunning);
        assertThat(problem.container()).isEqualTo("mesh-proxy");
    }

    @Test
    void aPodThatHasSucceededIsInNoCrashLoopWhateverItsRestartPolicy() {
        String spec = "nodeName: n, restartPolicy: Always, " + CONTAINER;
        String exited = "containerStatuses: [{name: c, state: {terminated: {exitCode: 0, reason: Completed}}}]";

        assertThat(problems(node("n"), pod("p", "", spec, "phase: Succeeded, " + exited)))
                .isEmpty();
        assertThat(problems(node("n"), pod("p", "", spec, "phase: Running, " + exited)))
                .extracting(PodProblem::code)
                .contains(ProblemCode.CrashLoop);
    }
}
