package io.plimsoll.analysis.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.analysis.simulation.Simulation.Obstacle;
import io.plimsoll.lab.Recorded;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What keeps a displaced pod from running again although there is room: admission, its controller, and its volumes. */
class ReplacementTest {

    private static final String DRAIN = "drainNodes: [a1]";
    private static final String WITH_DATA = "volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]";

    private final SmallCluster cluster = new SmallCluster().nodes("a1", "b1", "b2");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {kind: ResourceQuota, metadata: {name: q}, spec: {hard: {pods: 1}}, status: {hard: {pods: 1}, used: {pods: 2}}} | QuotaRefused | exceeded quota: q
            {kind: ResourceQuota, metadata: {name: q}, spec: {hard: {limits.cpu: 9}}}                          | QuotaRefused     | must specify limits.cpu
            {kind: Namespace, metadata: {name: default, labels: {pod-security.kubernetes.io/enforce: restricted}}} | AdmissionRefused | violates PodSecurity
            {kind: LimitRange, metadata: {name: l}, spec: {limits: [{type: Container, min: {cpu: 2}}]}}        | AdmissionRefused | the minimum (2)
            """)
    void admissionRefusesAReplacementByTodaysRules(String rule, Obstacle obstacle, String message) {
        cluster.pod("web-1", "a1", "ReplicaSet", "1")
                .pod("web-2", "b1", "ReplicaSet", "1")
                .add(rule);

        Simulation result = cluster.simulate(DRAIN);

        assertThat(result.outcome()).isEqualTo(Simulation.Outcome.PodsLost);
        assertThat(result.survives()).isFalse();
        assertThat(result.stranded()).singleElement().satisfies(pod -> {
            assertThat(pod.obstacle()).isEqualTo(obstacle);
            assertThat(pod.reason()).contains(message);
        });
    }

    @Test
    void aQuotaThatIsJustFullHasRoomOnceTheOldPodIsGone() {
        cluster.pod("web-1", "a1", "ReplicaSet", "1")
                .add(
                        "{kind: ResourceQuota, metadata: {name: q}, spec: {hard: {pods: 1}}, status: {hard: {pods: 1}, used: {pods: 1}}}");

        assertThat(cluster.simulate(DRAIN).survives()).isTrue();
    }

    @Test
    void aReplacementNeedsItsServiceAccount() {
        cluster.pod("web-1", "a1", "ReplicaSet", "1", "serviceAccountName: runner");

        assertThat(obstacles(DRAIN)).containsExactly(Obstacle.AdmissionRefused);
        cluster.add("{kind: ServiceAccount, metadata: {name: runner}}");
        assertThat(obstacles(DRAIN)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            backoffLimit: 0 | 0 | 2
            backoffLimit: 1 | 0 | 0
            backoffLimit: 1 | 1 | 2
            backoffLimit: 0, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}  | 0 | 0
            backoffLimit: 6, podFailurePolicy: {rules: [{action: FailJob, onPodConditions: [{type: DisruptionTarget}]}]} | 0 | 2
            backoffLimit: 6, backoffLimitPerIndex: 0 | 0 | 1
            """)
    void aJobWithoutRetriesFailsAndStopsItsOtherPods(String spec, int failed, int lost) {
        cluster.pod("report-1", "a1", "Job", "1")
                .pod("report-2", "b1", "Job", "1")
                .add("{kind: Job, metadata: {name: report}, spec: {%s}, status: {failed: %d}}".formatted(spec, failed));

        assertThat(obstacles(DRAIN)).hasSize(lost).allMatch(Obstacle.JobFails::equals);
    }

    @Test
    void aJobThatWaitsForItsPodToStopWaitsForEverOnALostNode() {
        cluster.pod("report-1", "a1", "Job", "1")
                .add("{kind: Job, metadata: {name: report}, spec: {backoffLimit: 6, podReplacementPolicy: Failed}}");

        assertThat(obstacles("loseNodes: [a1]")).containsExactly(Obstacle.JobWaits);
        assertThat(obstacles("loseNodes: [a1], nodesDeleted: true")).isEmpty();
        assertThat(obstacles(DRAIN)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"OrderedReady, b1, a1, false", "Parallel, b1, a1, true", "OrderedReady, a1, b1, true"})
    void anOrderedStatefulSetWaitsForAnUnreadyPredecessor(
            String policy, String ofUnready, String ofReady, boolean survives) {
        cluster.pod("db-0", ofUnready, "StatefulSet", "1")
                .butWith("'True'", "'False'")
                .pod("db-1", ofReady, "StatefulSet", "1")
                .add(
                        "{kind: StatefulSet, metadata: {name: db}, spec: {replicas: 2, selector: {matchLabels: {app: db}}, podManagementPolicy: %s}}"
                                .formatted(policy));

        assertThat(obstacles(DRAIN)).isEqualTo(survives ? List.of() : List.of(Obstacle.PredecessorNotReady));
    }

    @ParameterizedTest
    @CsvSource({"ReadWriteOnce, true, false", "ReadWriteMany, true, true", "ReadWriteOnce, false, true"})
    void aVolumeForOneNodeStaysAttachedToALostNodeThatNobodyDeletes(String mode, boolean attaches, boolean survives) {
        volume(mode, attaches).pod("web-1", "a1", "ReplicaSet", "1", WITH_DATA);

        assertThat(obstacles("loseNodes: [a1]"))
                .isEqualTo(survives ? List.of() : List.of(Obstacle.VolumeStillAttached));
        assertThat(obstacles("loseNodes: [a1], nodesDeleted: true")).isEmpty();
        assertThat(obstacles(DRAIN)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "nodesDeleted, deleted.disk, each ReadWriteOnce volume",
        "outOfService, out-of-service.disk, volumes are detached"
    })
    void aVolumeIsFreedWhenTheRealControllerDetachedIt(String release, String recorded, String step) {
        long real = Recorded.cases("dead-nodes")
                .filter(pod -> pod.get("name").asText().equals(recorded))
                .findFirst()
                .orElseThrow()
                .at("/seconds/detached")
                .asLong();
        volume("ReadWriteOnce", true).unreachableNode("a9", "").pod("db-0", "a9", "StatefulSet", "1", WITH_DATA);

        Simulation result = cluster.simulate("loseNodes: [a9], " + release + ": true");

        assertThat(result.replaced()).hasSize(1);
        assertThat(result.timeline())
                .filteredOn(each -> each.event().contains(step))
                .singleElement()
                .satisfies(latest -> assertThat(real).isBetween(latest.afterSeconds() - 40, latest.afterSeconds()));
    }

    @Test
    void aStatefulSetsPodThatIsStuckTerminatingWaitsForItsNodesRelease() {
        cluster.unreachableNode("a9", "")
                .pod("db-0", "a9", "StatefulSet", "1")
                .butWith("labels:", "deletionTimestamp: '2026-03-02T09:00:00Z', labels:");

        assertThat(obstacles("loseNodes: [a9]")).containsExactly(Obstacle.StatefulSetWaits);
        assertThat(cluster.simulate("loseNodes: [a9], outOfService: true").replaced())
                .hasSize(1);
        assertThat(cluster.simulate("loseNodes: [a9], nodesDeleted: true").replaced())
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"NoExecute, true", "NoSchedule, false"})
    void aNodeThatIsOutOfServiceAlreadyLetsGoOfThePodsThatItEvicts(String effect, boolean survives) {
        cluster.unreachableNode("a9", "taints: [{key: node.kubernetes.io/out-of-service, effect: " + effect + "}]")
                .pod("db-0", "a9", "StatefulSet", "1")
                .butWith(", tolerationSeconds: 300", "");

        assertThat(obstacles("loseNodes: [a9]")).isEqualTo(survives ? List.of() : List.of(Obstacle.ToleratesForEver));
    }

    @Test
    void aForceDeletedPodNoLongerKeepsItsReplacementOutOfItsZone() {
        cluster.nodes("z1", "z2")
                .pod(
                        "web-1",
                        "z1",
                        "ReplicaSet",
                        "1",
                        "nodeSelector: {topology.kubernetes.io/zone: z}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: web}}}]}}");

        assertThat(obstacles("loseNodes: [z1]")).containsExactly(Obstacle.NoRoom);
        assertThat(obstacles("loseNodes: [z1], outOfService: true")).isEmpty();
    }

    @Test
    void podsThatShareAVolumeForOneNodeCannotPartWays() {
        volume("ReadWriteOnce", true)
                .pod("web-1", "a1", "ReplicaSet", "2", WITH_DATA)
                .pod("web-2", "a1", "ReplicaSet", "2", WITH_DATA)
                .pod("other-1", "b1", "ReplicaSet", "1")
                .pod("other-2", "b2", "ReplicaSet", "1");

        assertThat(obstacles(DRAIN)).containsExactly(Obstacle.VolumeStillAttached);
    }

    private SmallCluster volume(String mode, boolean attaches) {
        return cluster.add(
                        "{kind: PersistentVolumeClaim, metadata: {name: data, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}, spec: {volumeName: disk}, status: {phase: Bound}}")
                .add(
                        "{kind: PersistentVolume, metadata: {name: disk}, spec: {accessModes: [%s], csi: {driver: disks, volumeHandle: one}}}"
                                .formatted(mode))
                .add("{kind: CSIDriver, metadata: {name: disks}, spec: {attachRequired: %s}}".formatted(attaches));
    }

    private List<Obstacle> obstacles(String changes) {
        return cluster.simulate(changes).stranded().stream()
                .map(Simulation.Stranded::obstacle)
                .toList();
    }
}
