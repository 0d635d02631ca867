package io.plimsoll.service.source;

import static io.plimsoll.lab.Yaml.NOW;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.lab.Devices;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.PlatformSettings;
import io.plimsoll.model.node.Heartbeat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SnapshotTest {
    private static final String NODE = "{kind: Node, metadata: {name: a}}";
    private static final String PRIORITY_CLASS = "{kind: PriorityClass, metadata: {name: high}, value: 1}";

    @Test
    void nowIsTheNewestTimeButHeartbeatsAreJudgedAgainstEachOther() throws IOException {
        Snapshot snapshot = read(
                nodeWithLease("alive", 0),
                nodeWithLease("late", 50),
                nodeWithLease("dead", 51),
                "{kind: Event, lastTimestamp: " + NOW.plusSeconds(90) + "}",
                "{kind: Pod, metadata: {name: p, deletionTimestamp: " + NOW.plusSeconds(900) + "}, spec: {}}");

        assertThat(snapshot.now()).isEqualTo(NOW.plusSeconds(90));
        assertThat(snapshot.cluster()
                        .nodeStates()
                        .filter(state -> state.heartbeat().state() == Heartbeat.State.LOST))
                .extracting(state -> state.name())
                .containsExactly("dead");
    }

    @Test
    void lookalikesAreNotNodesOrHeartbeats() throws IOException {
        Snapshot snapshot = read(
                "{apiVersion: v1, kind: Node, metadata: {name: a}}",
                "{apiVersion: longhorn.io/v1beta2, kind: Node, metadata: {name: b}, status: {conditions: {}}}",
                "{kind: Lease, metadata: {name: a, namespace: kube-system}, spec: {renewTime: " + NOW + "}}");

        assertThat(snapshot.cluster().nodes()).containsOnlyKeys("a");
        assertThat(snapshot.cluster().heartbeats()).isEmpty();
    }

    @Test
    void theWrongFileIsNoEmptyCluster() {
        assertThatThrownBy(() -> read("# nothing")).hasMessageContaining("empty");
        assertThatThrownBy(() -> read("{kind: Config, clusters: []}")).hasMessageContaining("no Node and no Pod");
    }

    @Test
    void aKindThatAnOlderSnapshotNeverSavedIsUnknown() throws IOException {
        assertThat(read(NODE, PRIORITY_CLASS).covers(Kind.Job)).isFalse();
        assertThat(read(NODE, "{apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: {template: {spec: {}}}}")
                        .covers(Kind.Job))
                .isTrue();
    }

    @Test
    void aFileWithDevicesHasNoClaimsUnlessAPodShowsThatItHas() throws IOException {
        String slice = Devices.slice("a", 1);
        String user = "{kind: Pod, metadata: {name: p}, spec: {nodeName: a, containers: [{name: c}], %s}}"
                .formatted(Devices.SHARED_CLAIM);

        assertThat(read(NODE, slice).covers(Kind.ResourceClaim)).isTrue();
        assertThat(read(NODE, slice, user).covers(Kind.ResourceClaim)).isFalse();
    }

    /** These lists belong to the released snapshot format. A new kind must not be added to them. */
    @Test
    void aMissingKindMeansNoneOnlyForTheKindsOfTheReleasedFormat() throws IOException {
        Snapshot onlyNodes = read(NODE);
        Snapshot withPriorityClasses = read(NODE, PRIORITY_CLASS);

        assertThat(Stream.of(Kind.values()).filter(onlyNodes::covers))
                .containsExactlyInAnyOrder(
                        Kind.Node,
                        Kind.LimitRange,
                        Kind.ResourceQuota,
                        Kind.CSINode,
                        Kind.CSIDriver,
                        Kind.PodDisruptionBudget,
                        Kind.Service,
                        Kind.Deployment,
                        Kind.ReplicaSet,
                        Kind.StatefulSet,
                        Kind.HorizontalPodAutoscaler,
                        Kind.NodeReadinessRule);
        assertThat(Stream.of(Kind.values()).filter(kind -> withPriorityClasses.covers(kind) && !onlyNodes.covers(kind)))
                .containsExactlyInAnyOrder(
                        Kind.PriorityClass,
                        Kind.PersistentVolumeClaim,
                        Kind.PersistentVolume,
                        Kind.StorageClass,
                        Kind.RuntimeClass);
    }

    private static String nodeWithLease(String name, int secondsAgo) {
        return """
                {kind: Node, metadata: {name: %s}}
                ---
                {kind: Lease, metadata: {name: %s, namespace: kube-node-lease}, spec: {renewTime: %s}}
                """.formatted(name, name, NOW.minusSeconds(secondsAgo));
    }

    private static Snapshot read(String... documents) throws IOException {
        byte[] file = String.join("\n---\n", documents).getBytes(UTF_8);
        return Snapshot.read(new ByteArrayInputStream(file), PlatformSettings.NONE);
    }
}
