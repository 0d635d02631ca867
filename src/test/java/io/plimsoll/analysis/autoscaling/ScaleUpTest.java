package io.plimsoll.analysis.autoscaling;

import static io.plimsoll.lab.Autoscaled.GROUP;
import static io.plimsoll.lab.Autoscaled.OWNED;
import static io.plimsoll.lab.Autoscaled.apartBy;
import static io.plimsoll.lab.Autoscaled.deployment;
import static io.plimsoll.lab.Autoscaled.group;
import static io.plimsoll.lab.Autoscaled.groupNode;
import static io.plimsoll.lab.Autoscaled.karpenterNode;
import static io.plimsoll.lab.Autoscaled.node;
import static io.plimsoll.lab.Autoscaled.nodePool;
import static io.plimsoll.lab.Autoscaled.pod;
import static io.plimsoll.lab.Autoscaled.status;
import static io.plimsoll.model.autoscaling.ScaleUp.Answer.No;
import static io.plimsoll.model.autoscaling.ScaleUp.Answer.Unknown;
import static io.plimsoll.model.autoscaling.ScaleUp.Answer.Yes;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.engine.workloads.WorkloadPlacement;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.autoscaling.ScaleUp;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Event;
import io.plimsoll.model.cluster.Events;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected answers are model-labelled, from the autoscalers' documentation and source. Neither was run. */
class ScaleUpTest {

    private static final String HOST = "kubernetes.io/hostname";
    private static final String ZONE = "topology.kubernetes.io/zone";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', nullValues = "-", textBlock = """
        -                                                                               | -                                         | Yes     | can launch a node like k
        taints: [{key: batch, effect: NoSchedule}]                                      | -                                         | No      | has the taint batch
        taints: [{key: batch, effect: NoSchedule}]                                      | tolerations: [{key: batch, operator: Exists}] | Yes | can launch
        taints: [{key: batch, effect: PreferNoSchedule}]                                | -                                         | Yes     | can launch
        startupTaints: [{key: cni, effect: NoSchedule}]                                 | -                                         | Yes     | can launch
        -                                                                               | nodeSelector: {team: a}                   | No      | does not define the label team
        requirements: [{key: team, operator: Exists}]                                   | nodeSelector: {team: a}                   | Yes     | can launch
        requirements: [{key: team, operator: NotIn, values: [a]}]                       | nodeSelector: {team: a}                   | No      | any value except a
        requirements: [{key: tier, operator: Gte, values: ['3']}]                       | nodeSelector: {tier: '3'}                 | Yes     | can launch
        requirements: [{key: tier, operator: Gt, values: ['3']}]                        | nodeSelector: {tier: '3'}                 | No      | any value from 4
        -                                                                               | nodeSelector: {karpenter.sh/nodepool: x}  | No      | allows main
        -                                                                               | nodeSelector: {karpenter.sh/capacity-type: spot} | Yes | can launch
        -                                                                               | nodeSelector: {kubernetes.io/arch: arm64} | Unknown | has shown no instance type
        requirements: [{key: kubernetes.io/arch, operator: In, values: [amd64]}]        | nodeSelector: {beta.kubernetes.io/arch: arm64} | No | allows amd64
        requirements: [{key: topology.kubernetes.io/zone, operator: In, values: [a, b]}] | nodeSelector: {topology.kubernetes.io/zone: b} | Yes | can launch
        requirements: [{key: topology.kubernetes.io/zone, operator: In, values: [a]}]   | nodeSelector: {topology.kubernetes.io/zone: b} | No | allows a
        -                                                                               | nodeSelector: {topology.kubernetes.io/zone: b} | Unknown | in the zone b
        requirements: [{key: karpenter.k8s.aws/instance-generation, operator: Gt, values: ['2']}] | -                               | Yes     | can launch
        requirements: [{key: node.kubernetes.io/instance-type, operator: In, values: [m6i.xlarge], minValues: 2}] | -               | No      | minValues
        requirements: [{key: node.kubernetes.io/instance-type, operator: Exists, minValues: 2}] | -                                 | Unknown | minValues
        - | affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: team, operator: NotIn, values: [a]}]}]}}} | Yes | can launch
        - | affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: team, operator: Exists}]}, {matchExpressions: [{key: kubernetes.io/os, operator: In, values: [linux]}]}]}}} | Yes | can launch
        - | affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: team, operator: Exists}]}}]}} | Yes | can launch
        - | affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: NotIn, values: [x]}]}]}}} | No | matchFields
        - | resourceClaims: [{name: gpu, resourceClaimName: gpu}] | No | ResourceClaims
        """)
    void aNodePoolsTemplateMustSuitThePod(String template, String podSpec, ScaleUp.Answer answer, String reason) {
        String pool = nodePool("main", "template: {spec: {" + Objects.toString(template, "") + "}}");

        assertAnswer(withKarpenter(deployment(1, "cpu: 2", Objects.toString(podSpec, "")), pool), answer, reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        limits: {cpu: 12}                | 2   | cpu: 3   | Yes     | can launch
        limits: {cpu: 12}                | 3   | cpu: 3   | No      | a limit of 12 for cpu, of which 4 is used
        limits: {cpu: 32}                | 500 | cpu: 2   | No      | a limit of 32 for cpu
        limits: {cpu: 32}                | 4   | cpu: 6   | Unknown | has shown no instance type
        limits: {cpu: 32}                | 5   | cpu: 6   | No      | a limit of 32 for cpu
        limits: {cpu: 4}                 | 1   | cpu: 900m | No     | a limit of 4 for cpu
        limits: {cpu: 6}                 | 1   | cpu: 1   | Unknown | Other instance types may fit
        limits: {memory: 16Gi}           | 1   | cpu: 1   | No      | for memory
        limits: {nodes: 1}               | 1   | cpu: 1   | No      | for nodes
        replicas: 1                      | 1   | cpu: 1   | No      | fixed number of replicas
        weight: 1                        | 1   | cpu: 6   | Unknown | has shown no instance type
        weight: 1                        | 1   | nvidia.com/gpu: 1 | Unknown | has shown no instance type
        template: {spec: {requirements: [{key: karpenter.k8s.aws/instance-category, operator: In, values: [c, m]}]}} | 1 | nvidia.com/gpu: 1 | No | have no nvidia.com/gpu
        template: {spec: {requirements: [{key: karpenter.k8s.aws/instance-cpu, operator: Lt, values: ['5']}]}} | 1 | cpu: 6 | No | too little
        template: {spec: {requirements: [{key: node.kubernetes.io/instance-type, operator: In, values: [m6i.xlarge]}]}} | 1 | cpu: 6 | No | allows no instance type
        """)
    void aNoHoldsForEveryInstanceType(String spec, int replicas, String size, ScaleUp.Answer answer, String reason) {
        assertAnswer(withKarpenter(deployment(replicas, size, ""), nodePool("main", spec)), answer, reason);
    }

    @Test
    void replicasThatKeepApartNeedANodeEach() {
        String pool = nodePool("main", "limits: {nodes: 3}");

        assertAnswer(withKarpenter(deployment(3, "cpu: 100m", apartBy(HOST)), pool), Yes, "can launch");
        assertAnswer(withKarpenter(deployment(4, "cpu: 100m", apartBy(HOST)), pool), No, "a limit of 3 for nodes");
    }

    @Test
    void spreadingOverZonesIsLimitedToThoseOfThePool() {
        String pool = nodePool(
                "main", "template: {spec: {requirements: [{key: " + ZONE + ", operator: In, values: [a, b]}]}}");

        assertAnswer(withKarpenter(deployment(2, "cpu: 100m", apartBy(ZONE)), pool), Yes, "can launch");
        assertAnswer(withKarpenter(deployment(3, "cpu: 100m", apartBy(ZONE)), pool), No, "anti-affinity");
        assertAnswer(withKarpenter(deployment(2, "cpu: 100m", apartBy(ZONE)), nodePool("main", "")), Unknown, ZONE);
    }

    @Test
    void theHeaviestReadyPoolIsChosenAndThenTheLastByName() {
        String manifest = deployment(1, "cpu: 2", "");
        String unready = nodePool("heavy", "weight: 9").replace("'True'", "'False', reason: NodeClassNotFound");

        assertThat(withKarpenter(manifest, nodePool("main", ""), nodePool("other", ""), unready)
                        .pool())
                .isEqualTo("other");
        assertThat(withKarpenter(manifest, nodePool("main", "weight: 1"), nodePool("other", ""))
                        .pool())
                .isEqualTo("main");
        assertAnswer(withKarpenter(manifest, unready), No, "is not ready (NodeClassNotFound)");
        assertAnswer(
                withKarpenter(
                        manifest,
                        nodePool("main", "")
                                .replace("{name: main}", "{name: main, deletionTimestamp: '2026-03-02T09:00:00Z'}")),
                No,
                "being deleted");
    }

    @Test
    void aNewNodeMustAlsoHoldTheDaemonSetsThatSelectIt() {
        String pool = nodePool(
                "main",
                "template: {spec: {requirements: [{key: node.kubernetes.io/instance-type, operator: In, values: [m6i.xlarge]}]}}");
        String daemonSet =
                "{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: logs}, spec: {selector: {matchLabels: {app: logs}}, template: {metadata: {labels: {app: logs}}, spec: {%s containers: [{name: c, resources: {requests: {cpu: 1}}}]}}}}";

        assertAnswer(
                withKarpenter(deployment(1, "cpu: 3", ""), pool, daemonSet.formatted("")), No, "beside the DaemonSets");
        assertAnswer(
                withKarpenter(deployment(1, "cpu: 3", ""), pool, daemonSet.formatted("nodeSelector: {team: a},")),
                Yes,
                "can launch");
    }

    @Test
    void aNodeThatIsLaunchingComesFirstAndCountsTowardsTheLimit() {
        String claim = """
                {apiVersion: karpenter.sh/v1, kind: NodeClaim, metadata: {name: main-x, labels: {karpenter.sh/nodepool: main, topology.kubernetes.io/zone: a}},
                 status: {capacity: {cpu: 8, memory: 16Gi, pods: 58}, allocatable: {cpu: 7900m, memory: 14Gi, pods: 58}}}""";
        String pool = nodePool("main", "limits: {cpu: 12}");

        assertAnswer(
                withKarpenter(deployment(1, "cpu: 6", ""), pool, claim), Yes, "already launching the NodeClaim main-x");
        assertAnswer(withKarpenter(deployment(2, "cpu: 6", ""), pool, claim), No, "of which 12 is used");
    }

    @Test
    void aBoundVolumesZoneMustBeOneOfThePools() {
        String volume =
                "{kind: PersistentVolume, metadata: {name: disk}, spec: {nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: topology.ebs.csi.aws.com/zone, operator: In, values: [b]}]}]}}}}";
        String claim =
                "{kind: PersistentVolumeClaim, metadata: {name: data, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}, spec: {volumeName: disk}, status: {phase: Bound}}";
        String manifest = deployment(1, "cpu: 1", "volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]");
        String zones = "template: {spec: {requirements: [{key: " + ZONE + ", operator: In, values: [%s]}]}}";

        assertAnswer(
                withKarpenter(manifest, volume, claim, nodePool("main", zones.formatted("a"))), No, "the pod needs b");
        assertAnswer(
                withKarpenter(manifest, volume, claim, nodePool("main", zones.formatted("a, b"))), Yes, "can launch");
    }

    @Test
    void aNodeGroupGrowsToItsMaximumUnlessItIsInTrouble() {
        String status = status(group(GROUP, 1, 1, 3));
        String two = deployment(2, "cpu: 3", "");

        assertAnswer(withGroups(two, status), Yes, "a maximum of 3");
        assertAnswer(withGroups(deployment(3, "cpu: 3", ""), status), No, "can grow from 1 to its maximum of 3 nodes");
        assertAnswer(withGroups(two, status(group(GROUP, 1, 1, 1))), No, "is at its maximum");
        assertAnswer(withGroups(deployment(1, "cpu: 6", ""), status), No, "Insufficient cpu");
        assertAnswer(
                withGroups(two, status.replace("NoActivity", "Backoff, backoffInfo: {errorMessage: sold out}")),
                No,
                "backoff after a failed scale-up: sold out");
        assertAnswer(withGroups(two, status.replace("Healthy, min", "Unhealthy, min")), No, "is unhealthy");
        assertAnswer(withGroups(two, status.replace("Healthy}}", "Unhealthy}}")), No, "too many nodes are not ready");
        assertAnswer(
                withGroups(
                        deployment(1, "cpu: 3", "priorityClassName: spare"),
                        status,
                        "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: spare}, value: -11}"),
                No,
                "priority below -10");
    }

    @Test
    void aGroupWithoutNodesIsUnknownUnlessItsNameRulesItOut() {
        String status = status(group(GROUP, 1, 1, 1), group("aks-gpu-12345678-vmss", 0, 0, 4));

        assertAnswer(
                withGroups(deployment(1, "nvidia.com/gpu: 1", ""), status), Unknown, "aks-gpu-12345678-vmss can grow");
        assertAnswer(
                withGroups(deployment(1, "cpu: 3", "nodeSelector: {kubernetes.azure.com/agentpool: web}"), status),
                No,
                "at its maximum");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        eks-web-a2c3f0de-1111-2222-3333-444455556666                                              | ip-10-0-0-1                | eks.amazonaws.com/nodegroup: web
        https://www.googleapis.com/compute/v1/projects/p/zones/a/instanceGroups/gke-c-web-1a2b-grp | gke-c-web-1a2b-x7kq        | cloud.google.com/gke-nodepool: web-long
        self-managed                                                                              | ip-10-0-0-1                | team: web
        """)
    void aGroupAtItsMaximumGivesNoNodeOnAnyCloud(String group, String node, String label) {
        ScaleUp scaleUp =
                scaleUp(deployment(2, "cpu: 3", ""), Stream.of(node(node, "a", label), status(group(group, 1, 1, 1))));

        assertAnswer(scaleUp, No, "is at its maximum of 1 node");
    }

    @Test
    void withoutAutoscaleTheAnswerIsGivenButNoNodeIsAdded() {
        Cluster plain = Yaml.cluster(karpenterNode("k", "a"));
        Cluster scaled = Yaml.update(nodePool("main", "")).applyTo(plain, Yaml.NOW);

        WorkloadPlacement placement = place(deployment(2, "cpu: 3", ""), scaled, false);

        assertThat(placement.placed()).isOne();
        assertAnswer(placement.scaleUp(), Yes, "can launch");
        assertThat(place(deployment(2, "cpu: 3", ""), plain, false).scaleUp()).isNull();
        assertAnswer(place(deployment(2, "cpu: 3", ""), plain, true).scaleUp(), Yes, "assumed to grow without limit");
    }

    @ParameterizedTest
    @CsvSource({
        "FailedScheduling, karpenter, 1, No, true",
        "FailedScheduling, karpenter, 60, Unknown, true",
        "FailedScheduling, default-scheduler, 1, Unknown, false",
        "Nominated, karpenter, 1, Yes, true",
        "NotTriggerScaleUp, cluster-autoscaler, 1, No, true",
        "TriggeredScaleUp, cluster-autoscaler, 1, Yes, true"
    })
    void anAutoscalersCurrentEventOverrulesTheAnswer(
            String reason, String source, int minutesAgo, ScaleUp.Answer answer, boolean isQuoted) {
        Event event = new Event(
                "Normal", reason, "its own words", null, source, 1, null, Yaml.NOW.minusSeconds(60L * minutesAgo));

        ScaleUp scaleUp = AutoscalerEvents.addTo(
                        ScaleUp.of(Unknown, "main", "Unseen."), Events.of(Stream.of(event)), Cluster.EMPTY, Yaml.NOW)
                .orElseThrow();

        assertThat(scaleUp.answer()).isEqualTo(answer);
        assertThat(scaleUp.inSentences().contains("its own words")).isEqualTo(isQuoted);
    }

    @Test
    void oneAutoscalersRefusalSaysNothingAboutTheOther() {
        Event refusal = new Event(
                "Normal",
                "NotTriggerScaleUp",
                "max node group size reached",
                null,
                "cluster-autoscaler",
                1,
                null,
                Yaml.NOW);
        Cluster both = Yaml.cluster(nodePool("main", ""), status(group(GROUP, 1, 1, 1)));

        assertAnswer(
                AutoscalerEvents.addTo(
                                ScaleUp.of(Yes, "main", "It can."), Events.of(Stream.of(refusal)), both, Yaml.NOW)
                        .orElseThrow(),
                Yes,
                "It can.");
    }

    /** The only node has 0.8 CPUs free. */
    private static ScaleUp withKarpenter(String manifest, String... objects) {
        return scaleUp(
                manifest,
                Stream.concat(
                        Stream.of(karpenterNode("k", "a"), pod("full", "k", "3", OWNED, "")), Stream.of(objects)));
    }

    @Test
    void aPoolWhoseLaunchesFailIsUnknown() {
        String claim =
                "{apiVersion: karpenter.sh/v1, kind: NodeClaim, metadata: {name: c, labels: {karpenter.sh/nodepool: main}}, status: {conditions: [{type: Launched, status: Unknown, reason: %s, message: denied}]}}";
        Function<String, ScaleUp> with = reason -> scaleUp(
                deployment(1, "cpu: 2", ""),
                Stream.of(
                        karpenterNode("k", "a"),
                        pod("full", "k", "3", OWNED, ""),
                        nodePool("main", ""),
                        claim.formatted(reason)));

        assertAnswer(with.apply("LaunchFailed"), Unknown, "fails to launch (LaunchFailed denied)");
        assertAnswer(with.apply("AwaitingReconciliation"), Yes, "can launch");
    }

    @ParameterizedTest
    @CsvSource({"8, Unknown", "12, Yes"})
    void pendingPodsCompeteForThePoolsLimit(int limit, ScaleUp.Answer answer) {
        String pending =
                "{kind: Pod, metadata: {name: %s}, spec: {containers: [{name: c, resources: {requests: {cpu: 3}}}]}, status: {phase: Pending, conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable}]}}";
        Cluster cluster = Yaml.cluster(
                karpenterNode("k", "a"),
                pod("full", "k", "3", OWNED, ""),
                nodePool("main", "limits: {cpu: " + limit + "}"),
                pending.formatted("p"),
                pending.formatted("q"));

        ScaleUp scaleUp = new ScaleUps(Yaml.placer(cluster, Set.of()), Yaml.OUR_TAINT.key(), false)
                .place(cluster.pods().get(new ObjectKey("default", "p")), Events.NONE, Yaml.NOW)
                .scaleUp();

        assertAnswer(scaleUp, answer, "can launch");
    }

    private static ScaleUp withGroups(String manifest, String... objects) {
        return scaleUp(
                manifest,
                Stream.concat(
                        Stream.of(groupNode(0), pod("full", GROUP + "000000", "3", OWNED, "")), Stream.of(objects)));
    }

    private static ScaleUp scaleUp(String manifest, Stream<String> objects) {
        WorkloadPlacement placement = place(manifest, Yaml.cluster(objects.toArray(String[]::new)), true);
        assertThat(placement.scaleUp()).as(placement::toString).isNotNull();
        assertThat(placement.fits()).isEqualTo(placement.scaleUp().is(Yes));
        return placement.scaleUp();
    }

    private static WorkloadPlacement place(String manifest, Cluster cluster, boolean autoscale) {
        return ScaledManifests.of(
                        Yaml.manifests(manifest),
                        Yaml.placer(cluster, Set.of()),
                        new Placer.Options(false, false, false),
                        List.of(),
                        Yaml.OUR_TAINT.key(),
                        autoscale)
                .applied()
                .workloads()
                .get(0);
    }

    private static void assertAnswer(ScaleUp scaleUp, ScaleUp.Answer answer, String reason) {
        assertThat(scaleUp.answer()).as(scaleUp::reason).isEqualTo(answer);
        assertThat(scaleUp.reason()).contains(reason);
    }
}
