package io.plimsoll.engine.kubelet.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.plimsoll.analysis.audit.Audit;
import io.plimsoll.analysis.audit.AuditPolicy;
import io.plimsoll.analysis.audit.FindingCode;
import io.plimsoll.analysis.audit.Findings;
import io.plimsoll.analysis.diagnosis.Diagnosis;
import io.plimsoll.analysis.diagnosis.Lookups;
import io.plimsoll.analysis.diagnosis.PodProblem;
import io.plimsoll.analysis.simulation.LossSimulator;
import io.plimsoll.analysis.simulation.Simulation;
import io.plimsoll.analysis.simulation.SmallCluster;
import io.plimsoll.engine.nodelifecycle.EvictionPolicy;
import io.plimsoll.engine.scheduler.SchedulerProfiles;
import io.plimsoll.engine.scheduler.state.NodeSnapshot;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.engine.workloads.Rollout;
import io.plimsoll.engine.workloads.WorkloadPlacement;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Events;
import io.plimsoll.model.cluster.KubeletDeclarations;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What follows from a kubelet's verdict. {@link RecordedTopologyTest} checks the verdicts themselves. */
class KubeletRefusalsTest {
    private static final String STATIC = "cpuManagerPolicy: static, reservedSystemCPUs: '0', ";
    private static final String SINGLE = STATIC + "topologyManagerPolicy: single-numa-node";
    private static final String FULL_CORES = STATIC + "cpuManagerPolicyOptions: {full-pcpus-only: 'true'}";

    private final List<String> objects = new ArrayList<>(List.of(
            "{kind: Namespace, metadata: {name: default}}", "{kind: ServiceAccount, metadata: {name: default}}"));
    private @Nullable String config = SINGLE;

    @Test
    void theSchedulerPlacesAReplicaThatTheKubeletRefusesAfterThoseBeforeIt() {
        node("a", 7, 8);

        WorkloadPlacement answer = place(deployment(3, 5, ""));

        assertThat(answer.placed()).isEqualTo(3);
        assertThat(answer.fits()).isFalse();
        assertThat(answer.unchecked()).isEmpty();
        assertThat(answer.kubeletRefusals())
                .extracting(KubeletRefusal::node, KubeletRefusal::replicas, KubeletRefusal::reason)
                .containsExactly(tuple("a", 1, "TopologyAffinityError"));
        assertThat(answer.message())
                .contains(
                        "The scheduler would choose a",
                        "needs 5 CPUs on one NUMA node",
                        "2 CPUs on node-0; 3 CPUs on node-1");
    }

    @Test
    void maxReplicasStopsAtTheFirstRefusal() {
        node("a", 7, 8);

        WorkloadPlacement answer = placer().place(
                        Yaml.manifests(deployment(1, 5, "")), new Placer.Options(false, true, false), List.of())
                .workloads()
                .get(0);

        assertThat(answer.fits()).isTrue();
        assertThat(answer.maxReplicas()).isEqualTo(2);
        assertThat(answer.stoppedBy()).contains("TopologyAffinityError");
    }

    @Test
    void theTopologyAloneTellsThePolicies() {
        config = null;
        node("a", 7, 8);

        assertThat(place(deployment(1, 9, "")).message()).contains("TopologyAffinityError", "even for an empty node");
    }

    @Test
    void aSchedulerThatMayKnowNumaMakesTheRefusalUnknown() {
        node("a", 7, 8);

        WorkloadPlacement answer =
                place(deployment(1, 9, "").replace("containers:", "schedulerName: topo-aware, containers:"));

        assertThat(answer.kubeletRefusals()).isNull();
        assertThat(answer.unchecked()).contains(Doubt.OTHER_SCHEDULER.entry());
    }

    @Test
    void withoutATopologyOnlyASingleCpuIsKnownToFit() {
        bareNode("a");

        assertThat(place(deployment(1, 1, "")).unchecked()).isEmpty();
        assertThat(place(deployment(1, 2, "")).unchecked()).containsExactly(Doubt.NO_TOPOLOGY.entry());
    }

    @Test
    void anOddNumberOfCpusIsRefusedOnlyWhereCoresAreKnownToHaveTwo() {
        config = FULL_CORES;
        bareNode("a");
        assertThat(place(deployment(1, 4, "")).unchecked()).isEmpty();
        assertThat(place(deployment(1, 3, "")).unchecked()).containsExactly(Doubt.CORES.entry());

        failed(
                "old-1",
                "SMTAlignmentError",
                "SMT Alignment Error: requested 5 cpus not multiple cpus per core = 2",
                "09:29");
        assertThat(place(deployment(1, 3, "")).message()).contains("SMTAlignmentError", "requested 3 cpus");
    }

    @Test
    void aTopologyThatIsBehindGivesOnlyTheVerdictsThatDoNotDependOnIt() {
        node("a", 7, 8);
        running("new-1", "a", 4);

        assertThat(place(deployment(1, 4, "")).unchecked()).isEmpty();
        assertThat(place(deployment(1, 6, "")).unchecked()).containsExactly(Doubt.BEHIND.entry());
        assertThat(place(deployment(1, 9, "")).kubeletRefusals()).hasSize(1);
    }

    @Test
    void aRolloutStallsIfItsSurgePodIsRefusedAndGoesOnIfAnOldPodStopsFirst() {
        node("a", 2, 3);
        running("web-1", "a", 5);
        running("web-2", "a", 5);

        Rollout stalled = place(deployment(2, 5, "strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}},"))
                .rollout();
        WorkloadPlacement replaced =
                place(deployment(2, 5, "strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}},"));

        assertThat(stalled.completes()).isFalse();
        assertThat(stalled.message()).contains("TopologyAffinityError");
        assertThat(replaced.rollout().completes()).isTrue();
        assertThat(replaced.fits()).isTrue();
        assertThat(replaced.unchecked()).isEmpty();
    }

    @Test
    void whatAnOldPodFreesIsUnknownIfItMayBeOnEitherNumaNode() {
        node("a", 3, 4);
        running("web-1", "a", 4);
        running("other-1", "a", 4);
        String recreate = "strategy: {type: Recreate},";

        assertThat(place(deployment(1, 7, recreate)).unchecked()).isEmpty();
        assertThat(place(deployment(1, 8, recreate)).unchecked()).containsExactly(Doubt.POD_ZONES.entry());
    }

    @Test
    void aMovedPodThatTheKubeletRefusesDoesNotComeBackAndNoNodeIsAddedForIt() {
        fragmented();

        Simulation drained = SmallCluster.simulate(placer(), "{drainNodes: [b], autoscale: true}");

        assertThat(drained.survives()).isFalse();
        assertThat(drained.neededNodes()).isEmpty();
        assertThat(drained.stranded())
                .extracting(Simulation.Stranded::obstacle)
                .containsExactly(Simulation.Obstacle.KubeletRefuses);
        assertThat(new LossSimulator(placer(), SmallCluster.POLICY, false)
                        .ofNode("b")
                        .stranded())
                .extracting(Simulation.Stranded::obstacle)
                .containsExactly(Simulation.Obstacle.KubeletRefuses);
    }

    @Test
    void aNewNodeHasTheEmptyNumaNodesOfItsModel() {
        fragmented();

        Simulation drained = SmallCluster.simulate(placer(), "{drainNodes: [b], addNodes: [{like: a, count: 1}]}");

        assertThat(drained.survives()).isTrue();
        assertThat(drained.unchecked()).noneMatch(entry -> entry.startsWith("NUMA"));
    }

    @Test
    void aSimulationSaysThatAVerdictIsUnknown() {
        bareNode("a");
        bareNode("b");
        running("web-1", "b", 5);

        assertThat(SmallCluster.simulate(placer(), "{drainNodes: [b]}").unchecked())
                .contains(Doubt.NO_TOPOLOGY.entry());
    }

    @Test
    void aRefusedPodIsExplainedByWhatIsFreeNow() {
        fragmented();
        failed("web-2", "TopologyAffinityError", "Resources cannot be allocated with Topology locality", "09:29");
        Cluster cluster = placer().cluster();

        PodProblem problem = new Diagnosis(
                        cluster.pods().get(new ObjectKey("default", "web-2")),
                        cluster,
                        Events.NONE,
                        null,
                        null,
                        Lookups.NONE,
                        Yaml.NOW)
                .problems()
                .get(0);

        assertThat(problem.message()).contains("would refuse it again", "needs 5 CPUs on one NUMA node");
        assertThat(problem.evidence()).contains("Free on NUMA node node-0: cpu 3 of 7");
    }

    @ParameterizedTest
    @CsvSource({"3, 09:29, true", "2, 09:29, false", "3, 08:29, false"})
    void repeatedAndRecentRefusalsAreAFinding(int refusals, String time, boolean isFound) {
        node("a", 7, 8);
        IntStream.range(0, refusals).forEach(index -> failed("web-" + index, "TopologyAffinityError", "", time));

        Findings findings = new Audit(
                        new AuditPolicy(Set.of(), "plimsoll/not-ready", EvictionPolicy.DEFAULTS), placer(), false)
                .ofCluster(node -> Events.NONE, (kind, key) -> Events.NONE, Yaml.NOW);

        assertThat(findings.items().stream().anyMatch(finding -> finding.code() == FindingCode.KubeletRefusesPods))
                .isEqualTo(isFound);
    }

    /** The node a has 7 CPUs free, but not 5 on one NUMA node. */
    private void fragmented() {
        node("a", 3, 4);
        running("other-1", "a", 4);
        running("other-2", "a", 4);
        node("b", 2, 8);
        running("web-1", "b", 5);
    }

    private void bareNode(String name) {
        objects.add("""
                {kind: Node, metadata: {name: %s, labels: {kubernetes.io/hostname: %1$s, eks.amazonaws.com/nodegroup: main}},
                 status: {capacity: {cpu: 16, memory: 64Gi, pods: 110}, allocatable: {cpu: 15, memory: 60Gi, pods: 110},
                          conditions: [{type: Ready, status: 'True'}]}}""".formatted(name));
    }

    private void node(String name, int freeOnFirst, int freeOnSecond) {
        bareNode(name);
        objects.add("""
                {apiVersion: topology.node.k8s.io/v1alpha2, kind: NodeResourceTopology, metadata: {name: %s},
                 topologyPolicies: [SingleNUMANodeContainerLevel],
                 zones: [{name: node-1, type: Node, resources: [{name: cpu, capacity: 8, allocatable: 8, available: %d}]},
                         {name: node-0, type: Node, resources: [{name: cpu, capacity: 8, allocatable: 7, available: %d}]}]}""".formatted(name, freeOnSecond, freeOnFirst));
    }

    private void running(String name, String node, int cpus) {
        pod(name, node, cpus, "09:00", "phase: Running, conditions: [{type: Ready, status: 'True'}]");
    }

    private void failed(String name, String reason, String message, String time) {
        pod(name, "a", 5, time, "phase: Failed, reason: %s, message: '%s'".formatted(reason, message));
    }

    private void pod(String name, String node, int cpus, String time, String status) {
        objects.add("""
                {kind: Pod, metadata: {name: %s, creationTimestamp: '2026-03-02T%s:00Z', labels: {app: %s, pod-template-hash: h},
                                       ownerReferences: [{kind: ReplicaSet, name: %3$s-h, controller: true}]},
                 spec: {nodeName: %s, %s}, status: {%s}}""".formatted(name, time, name.replaceFirst("-.*", ""), node, containers(cpus), status));
    }

    private static String deployment(int replicas, int cpus, String spec) {
        return """
                {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: %d, %s selector: {matchLabels: {app: web}},
                 template: {metadata: {labels: {app: web}}, spec: {%s}}}}""".formatted(replicas, spec, containers(cpus));
    }

    private static String containers(int cpus) {
        return "containers: [{name: c, image: a, resources: {requests: {cpu: %d, memory: 1Gi}, limits: {cpu: %1$d, memory: 1Gi}}}]"
                .formatted(cpus);
    }

    private WorkloadPlacement place(String manifest) {
        return placer().place(Yaml.manifests(manifest), new Placer.Options(false, false, false), List.of())
                .workloads()
                .get(0);
    }

    private Placer placer() {
        return new Placer(
                Yaml.cluster(objects.toArray(String[]::new)),
                Set.of(),
                SchedulerProfiles.DEFAULT,
                config == null ? KubeletDeclarations.NONE : Yaml.kubelets("{" + config + "}"),
                Yaml.noLimits(),
                NodeSnapshot.NONE);
    }
}
