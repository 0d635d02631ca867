package io.plimsoll.engine.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.engine.scheduler.NodeVerdict;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.workload.Manifests.Skipped;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What cannot be compared with the real scheduler: sets of manifests, replica counts, details and unchecked constraints. */
class PlacerTest {
    private static final String NODE =
            "{kind: Node, metadata: {name: n1, labels: {disk: hdd}}, status: {capacity: {cpu: 4, memory: 8Gi, pods: 9}}}";
    private static final String NAMESPACE = "{kind: Namespace, metadata: {name: default}}";
    private static final String ONE_CPU = "containers: [{name: app, resources: {requests: {cpu: 1}}}]";

    private static final String CLAIM = "accessModes: [ReadWriteOnce], resources: {requests: {storage: 5Gi}}";

    private static String workload(String kind, String name, String spec, String podSpec) {
        return "---\n{kind: %s, metadata: {name: %s}, spec: {%s selector: {matchLabels: {app: %2$s}}, template: {metadata: {labels: {app: %2$s}}, spec: {%s}}}}\n"
                .formatted(kind, name, spec, podSpec);
    }

    private static String pod(String spec) {
        return "---\n{kind: Pod, metadata: {name: probe}, spec: {" + spec + "}}\n";
    }

    private static String running(String name, String app, String ownerKind, String owner) {
        return "{kind: Pod, metadata: {name: %s, labels: {app: %s}, ownerReferences: [{kind: %s, name: %s, controller: true}]}, spec: {nodeName: n1, %s}}"
                .formatted(name, app, ownerKind, owner, ONE_CPU);
    }

    private static WorkloadPlacement only(Placements placements) {
        assertThat(placements.workloads()).hasSize(1);
        return placements.workloads().get(0);
    }

    @Test
    void aNodeListsEveryBlockerWithItsNumbers() {
        Cluster cluster = Yaml.cluster(
                NODE.replace(
                        "status:",
                        "spec: {unschedulable: true, taints: [{key: a, value: b, effect: NoSchedule}]}, status:"),
                "{kind: Pod, metadata: {name: holder}, spec: {nodeName: n1, containers: [{name: c, ports: [{hostPort: 80}], resources: {requests: {cpu: 2600m}}}]}}");

        WorkloadPlacement answer = only(
                Yaml.place(
                        cluster,
                        pod(
                                "nodeSelector: {disk: ssd}, containers: [{name: c, ports: [{hostPort: 80}], resources: {requests: {cpu: 2}}}]")));

        assertThat(answer.message()).isEqualTo("0/1 nodes are available: 1 node(s) were unschedulable.");
        assertThat(answer.nodes().get(0).blockers())
                .extracting(blocker -> blocker.plugin() + ": " + blocker.detail())
                .containsExactly(
                        "NodeUnschedulable: the node is cordoned",
                        "TaintToleration: the node has the taint a=b:NoSchedule",
                        "NodeAffinity: nodeSelector needs disk=ssd (the node has hdd)",
                        "NodePorts: default/holder already uses host port 80/TCP",
                        "NodeResourcesFit: needs 2, 1.4 free");
        assertThat(answer.nodes().get(0).blockers().get(4).shortfall().missing())
                .isEqualByComparingTo("0.6");
    }

    @Test
    void theSmallestChangeMakesItFit() {
        Cluster cluster = Yaml.cluster(
                NODE,
                NODE.replace("n1", "n2").replace("8Gi", "10000000000"),
                NODE.replace("n1", "n3")
                        .replace("8Gi", "64Gi")
                        .replace("status:", "spec: {unschedulable: true}, status:"));
        String unplaced = "containers: [{name: c, image: c, resources: {requests: {memory: %s}}}]";

        WorkloadPlacement answer = only(Yaml.place(cluster, pod(unplaced.formatted("10Gi"))));

        assertThat(answer.nearestMisses()).extracting(NodeVerdict::name).containsExactly("n2", "n1", "n3");
        assertThat(answer.smallestChange())
                .isEqualTo("To fit on node n2, lower the memory request from 10Gi to 9536Mi.");
        assertThat(Yaml.place(cluster, pod(unplaced.formatted("9536Mi"))).fits())
                .isTrue();
        assertThat(Yaml.place(cluster, pod(unplaced.formatted("9537Mi"))).fits())
                .isFalse();
    }

    @Test
    void manifestsArePlacedByPriorityWithTheirOwnPriorityClassesAndWithoutHelmTests() {
        Placements answer = Yaml.place(
                Yaml.cluster(NODE),
                workload("Deployment", "usual", "replicas: 3,", ONE_CPU)
                        + workload("StatefulSet", "urgent", "replicas: 2,", "priorityClassName: high, " + ONE_CPU)
                        + """
                        ---
                        {kind: PriorityClass, metadata: {name: high}, value: 5}
                        ---
                        {apiVersion: example.test/v1, kind: Deployment, metadata: {name: foreign}}
                        ---
                        {kind: Pod, metadata: {name: smoke, annotations: {helm.sh/hook: test}}}
                        """);

        assertThat(answer.fits()).isFalse();
        assertThat(answer.workloads())
                .extracting(each -> each.name() + " " + each.placed())
                .containsExactly("usual 2", "urgent 2");
        assertThat(answer.skipped()).extracting(Skipped::name).containsExactly("high", "foreign", "smoke");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            'replicas: 2,' | true  | false | 2 | manifest
            'replicas: 2,' | true  | true  | 3 | autoscaler
            ''             | true  | true  | 4 | live
            ''             | false | true  | 3 | autoscaler
            ''             | false | false | 1 | defaults
            """)
    void replicasComeFromTheManifestOrTheClusterAndAnAutoscalerBoundsThem(
            String spec, boolean live, boolean scaled, int replicas, String from) {
        Cluster cluster =
                live ? Yaml.cluster(NODE, workload("Deployment", "web", "replicas: 4,", ONE_CPU)) : Yaml.cluster(NODE);
        String autoscaler =
                "---\n{kind: HorizontalPodAutoscaler, metadata: {name: any}, spec: {minReplicas: 3, scaleTargetRef: {kind: Deployment, name: %s}}}"
                        .formatted(scaled ? "web" : "other");

        WorkloadPlacement answer = only(Yaml.place(cluster, workload("Deployment", "web", spec, ONE_CPU) + autoscaler));

        assertThat(answer.replicas()).isEqualTo(replicas);
        assertThat(answer.replicasFrom()).hasToString(from);
    }

    @ParameterizedTest
    @CsvSource({
        "Deployment, ReplicaSet, web-5d8f7c9b4, 4",
        "Deployment, ReplicaSet, web-canary-5d8f7c9b4, 3",
        "StatefulSet, StatefulSet, web, 4",
        "StatefulSet, ReplicaSet, web, 3",
        "Job, Job, web, 4"
    })
    void anUpdateReplacesOnlyTheWorkloadsOwnPods(String kind, String ownerKind, String owner, int most) {
        Cluster cluster = Yaml.cluster(NODE, running("old", "web", ownerKind, owner));

        WorkloadPlacement answer = only(Yaml.place(cluster, workload(kind, "web", "", ONE_CPU), Set.of(), true));

        assertThat(answer.maxReplicas()).isEqualTo(most);
        assertThat(answer.stoppedBy()).isEqualTo("0/1 nodes are available: 1 Insufficient cpu.");
        assertThat(answer.rollout() != null).isEqualTo(most == 4);
    }

    @Test
    void aKindThatIsUnknownGivesAWarningAndLeavesTheVerdict() {
        String manifests = workload("Deployment", "web", "replicas: 2,", ONE_CPU)
                + "---\n{kind: CronJob, metadata: {name: report}, spec: {jobTemplate: {spec: {template: {spec: {%s}}}}}}"
                        .formatted(ONE_CPU);
        Cluster cluster = Yaml.cluster(NODE, NAMESPACE);

        Placements unknown = Yaml.place(cluster, manifests, Set.of(Kind.HorizontalPodAutoscaler, Kind.Job), false);

        assertThat(unknown.fits()).isTrue();
        assertThat(unknown.workloads().get(0).warnings())
                .singleElement()
                .asString()
                .contains("HorizontalPodAutoscalers");
        assertThat(unknown.workloads().get(1).warnings())
                .singleElement()
                .asString()
                .contains("Jobs");
        assertThat(Yaml.place(cluster, manifests).workloads())
                .allMatch(each -> each.warnings().isEmpty());
    }

    @Test
    void aReplicaIsTriedAgainOnceWhatItNeedsIsThere() {
        String nearCache =
                "affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: disk, labelSelector: {matchLabels: {app: cache}}}]}}, ";

        assertThat(Yaml.place(Yaml.cluster(NODE), workload("Deployment", "app", "", nearCache + ONE_CPU))
                        .fits())
                .isFalse();
        assertThat(Yaml.place(
                                Yaml.cluster(NODE),
                                workload("Deployment", "app", "", nearCache + ONE_CPU)
                                        + workload("Deployment", "cache", "", ONE_CPU))
                        .fits())
                .isTrue();
    }

    @Test
    void reapplyingARunningWorkloadFits() {
        Cluster cluster = Yaml.cluster(
                NODE,
                NODE.replace("n1", "n2"),
                running("a-1", "a", "ReplicaSet", "a-5d8f7c9b4"),
                running("a-2", "a", "ReplicaSet", "a-5d8f7c9b4"),
                running("b-1", "b", "ReplicaSet", "b-5d8f7c9b4")
                        .replace("n1", "n2")
                        .replace("cpu: 1", "cpu: 3500m"));

        assertThat(Yaml.place(
                                cluster,
                                workload("Deployment", "a", "", ONE_CPU)
                                        + workload("Deployment", "b", "", ONE_CPU.replace("1", "3500m")))
                        .fits())
                .isTrue();
    }

    @Test
    void newRequestsDoNotFitIfTheOldPodKeepsTheirRoom() {
        Cluster cluster = Yaml.cluster(NODE, running("a-1", "a", "ReplicaSet", "a-5d8f7c9b4"));

        Placements larger =
                Yaml.place(cluster, workload("Deployment", "a", "replicas: 1,", ONE_CPU.replace("1", "3500m")));

        assertThat(only(larger).fits()).isTrue();
        assertThat(larger.fits()).isFalse();
    }

    @Test
    void whatKubectlGetAllPrintsCountsOnce() {
        String pod = running("web-1", "web", "ReplicaSet", "web-5d8f7c9b4");
        String set = workload("ReplicaSet", "web-5d8f7c9b4", "", ONE_CPU)
                .replace(
                        "{name: web-5d8f7c9b4}",
                        "{name: web-5d8f7c9b4, ownerReferences: [{kind: Deployment, name: web, controller: true}]}");

        assertThat(only(Yaml.place(
                                Yaml.cluster(NODE, pod), pod + "\n" + set + workload("Deployment", "web", "", ONE_CPU)))
                        .rollout()
                        .oldPods())
                .isOne();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ResourceQuota | {hard: {requests.storage: 4G}}                                | requested: requests.storage=5Gi, used: requests.storage=0, limited: requests.storage=4G
        LimitRange    | {limits: [{type: PersistentVolumeClaim, max: {storage: 2Gi}}]} | its request (5Gi) is above the maximum (2Gi)
        """)
    void aClaimThatTheNamespaceRefusesStopsItsPod(String kind, String spec, String cause) {
        Cluster cluster = Yaml.cluster(NODE, "{kind: %s, metadata: {name: strict}, spec: %s}".formatted(kind, spec));
        String claim = "---\n{kind: PersistentVolumeClaim, metadata: {name: data}, spec: {" + CLAIM + "}}\n";

        assertThat(only(Yaml.place(
                                cluster,
                                claim + pod("volumes: [{persistentVolumeClaim: {claimName: data}}], " + ONE_CPU)))
                        .message())
                .endsWith(cause);
    }

    @Test
    void aDaemonSetsSurgeNeedsRoomBesideItsOldPod() {
        Cluster cluster =
                Yaml.cluster(NODE.replace("cpu: 4", "cpu: 1500m"), running("old", "agent", "DaemonSet", "agent"));
        String surging = "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}},";

        assertThat(only(Yaml.place(cluster, workload("DaemonSet", "agent", "", ONE_CPU)))
                        .rollout()
                        .completes())
                .isTrue();
        assertThat(only(Yaml.place(cluster, workload("DaemonSet", "agent", surging, ONE_CPU)))
                        .rollout()
                        .message())
                .startsWith("The rollout stalls on the node n1");
    }

    @Test
    void aPodWithANodeNameGetsOnlyTheKubeletsChecks() {
        Cluster cluster =
                Yaml.cluster(NODE.replace("status:", "spec: {unschedulable: true}, status:"), NODE.replace("n1", "n2"));

        WorkloadPlacement answer =
                only(Yaml.place(cluster, workload("Deployment", "pinned", "replicas: 5,", "nodeName: n1, " + ONE_CPU)));

        assertThat(answer.placements()).containsExactly(new WorkloadPlacement.OnNode("n1", 4));
        assertThat(answer.message()).contains("1 Insufficient cpu", "1 node(s) didn't match the requested node name");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hostname: plain                                            |                       |
            resourceClaims: [{name: gpu, resourceClaimName: gpu}]      | ResourceSlice         | resourceClaims
            schedulerName: volcano                                     |                       | schedulerName: volcano
            priorityClassName: high                                    | PriorityClass         | priorityClassName
            runtimeClassName: vm                                       | RuntimeClass          | runtimeClassName
            hostname: plain                                            | ResourceQuota         | ResourceQuota
            hostname: plain                                            | PersistentVolumeClaim |
            volumes: [{persistentVolumeClaim: {claimName: data}}]      | PersistentVolumeClaim | PersistentVolumeClaims
            volumes: [{awsElasticBlockStore: {volumeID: v}}]           |                       | an in-tree disk
            volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {CLAIM, storageClassName: at-once}}}}] | | a zone that cannot be predicted
            volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {CLAIM, storageClassName: tracked}}}}] | | free capacity of lvm.test
            """)
    void whatWasNotEvaluatedIsNamed(String spec, Kind unknown, String named) {
        Cluster cluster = Yaml.cluster(
                NODE,
                NAMESPACE,
                "{kind: StorageClass, metadata: {name: at-once}, provisioner: disk.test}",
                "{kind: StorageClass, metadata: {name: tracked}, provisioner: lvm.test, volumeBindingMode: WaitForFirstConsumer}",
                "{kind: CSIDriver, metadata: {name: lvm.test}, spec: {storageCapacity: true}}");

        WorkloadPlacement answer = only(Yaml.place(
                cluster,
                pod(spec.replace("CLAIM", CLAIM) + ", " + ONE_CPU),
                unknown == null ? Set.of() : Set.of(unknown),
                false));

        assertThat(answer.fits()).isTrue();
        assertThat(answer.unchecked()).hasSize(named == null ? 0 : 1).allMatch(entry -> entry.contains(named));
    }
}
