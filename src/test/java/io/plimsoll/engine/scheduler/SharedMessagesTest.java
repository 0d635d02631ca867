package io.plimsoll.engine.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shortcuts for pods that fit nowhere must give what a look at each node gives. */
class SharedMessagesTest {
    private static final List<String> TAINTS =
            List.of("", "", "", "{key: a, effect: NoSchedule}", "{key: a, value: b, effect: NoSchedule}");

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void theyAgreeWithTheVerdictOnEachNode(long seed) {
        Cluster cluster = randomCluster(new Random(seed));
        SchedulingState state = Yaml.placer(cluster, Set.of()).schedulingStateOf(cluster);
        SchedulingCycles cycles = new SchedulingCycles(state, SchedulerProfiles.DEFAULT, Yaml.noLimits());
        Set<String> messages = new HashSet<>();
        for (Pod pod : PrioritySort.pendingIn(cluster)) {
            SchedulingCycle cycle = cycles.of(pod);
            assertThat(cycle.chooseFromSample()).isEqualTo(cycle.choose());
            if (cycle.choose().isPresent()) {
                cycle.place(cycle.choose().orElseThrow());
            } else {
                assertThat(cycle.fitErrorMessage()).isEqualTo(cycle.fitError().message());
                assertThat(cycle.preemptionFromSample()).isEqualTo(cycle.preemption(cycle.fitError()));
                messages.add(cycle.fitErrorMessage());
            }
        }
        assertThat(messages)
                .hasSizeGreaterThan(5)
                .anyMatch(message -> message.contains("PersistentVolume's node affinity"))
                .anyMatch(message -> message.contains("Insufficient cpu"))
                .anyMatch(message -> message.contains("max volume count"));
    }

    /** The nodes are in the zones z0 and z1. Some volumes are in z2. */
    private static Cluster randomCluster(Random random) {
        List<String> objects = new ArrayList<>();
        for (int node = 0; node < 12; node++) {
            objects.add(
                    """
                {kind: Node, metadata: {name: n%d, labels: {zone: z%d}}, spec: {taints: [%s]},
                 status: {allocatable: {cpu: '%d', pods: '110'}}}""".formatted(node, node % 2, TAINTS.get(random.nextInt(TAINTS.size())), 2 + random.nextInt(6)));
            objects.add("""
                {apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: n%d},
                 spec: {drivers: [{name: disk, allocatable: {count: %d}}]}}""".formatted(node, 1 + random.nextInt(3)));
        }
        for (int pod = 0; pod < 120; pod++) {
            objects.add("""
                {kind: PersistentVolume, metadata: {name: v%1$d}, spec: {capacity: {storage: 1Gi}, csi: {driver: disk, volumeHandle: v%1$d},
                 nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [z%2$d]}]}]}}}}""".formatted(pod, random.nextInt(3)));
            objects.add("""
                {kind: PersistentVolumeClaim, metadata: {name: c%1$d, annotations: {pv.kubernetes.io/bind-completed: 'yes'}},
                 spec: {volumeName: v%1$d, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}, status: {phase: Bound}}""".formatted(pod));
            objects.add("""
                {kind: Pod, metadata: {name: p%d}, spec: {containers: [{name: c, resources: {requests: {cpu: '%d'}}}],
                 tolerations: [%s], volumes: [%s]}}""".formatted(
                    pod,
                    1 + random.nextInt(3),
                    random.nextBoolean() ? "{key: a}" : "",
                    random.nextInt(5) == 0 ? "" : "{name: d, persistentVolumeClaim: {claimName: c" + pod + "}}"));
        }
        return Yaml.cluster(objects.stream().map(object -> "---\n" + object).toArray(String[]::new));
    }
}
