package io.plimsoll.service.query.gate;

import static io.plimsoll.analysis.gate.Check.Result.Fail;
import static io.plimsoll.analysis.gate.Check.Result.Pass;
import static io.plimsoll.analysis.gate.Check.Result.Unknown;
import static io.plimsoll.lab.TestCluster.DISK_PRESSURE;
import static io.plimsoll.lab.TestCluster.HEALTHY;
import static io.plimsoll.lab.TestCluster.NOT_READY;
import static io.plimsoll.lab.TestCluster.node;
import static io.plimsoll.lab.TestCluster.pod;
import static io.plimsoll.lab.Yaml.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.analysis.audit.FindingCode;
import io.plimsoll.analysis.gate.AllowedUnchecked;
import io.plimsoll.analysis.gate.Check;
import io.plimsoll.analysis.gate.GatePolicy;
import io.plimsoll.decode.object.SelectorParser;
import io.plimsoll.lab.TestCluster;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.workload.Manifests;
import io.plimsoll.service.settings.Settings;
import io.plimsoll.service.view.ClusterView;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The rules of docs/gate.md. */
class GateQueryTest extends GateFixture {
    private static final String IN_TREE_DISK = "volumes: [{name: v, awsElasticBlockStore: {volumeID: v}}]";

    @Test
    void aHealthyClusterPassesTheDefaultChecks() {
        assertThat(ask().verdict()).isEqualTo(Pass);
        assertThat(ask().checks())
                .extracting(Check::name)
                .containsExactly(Check.Name.source, Check.Name.readyNodes, Check.Name.zones);
    }

    @Test
    void beforeTheFirstSyncTheVerdictIsUnknown() {
        cluster = new TestCluster();
        cluster.apply(node("a", HEALTHY));
        manifests = deployment(1, 1, "");

        assertWorst(Check.Name.source, Unknown);
    }

    @Test
    void aWatchThatIsBrokenForOver30SecondsNeverPasses() {
        cluster.breakWatch(Kind.Pod);
        cluster.setTime(NOW.plusMillis(29_500));
        assertPasses(Check.Name.source);

        cluster.advanceSeconds(1);
        assertWorst(Check.Name.source, Unknown);

        maxAge = Duration.ofDays(1);
        allowUnchecked = AllowedUnchecked.ALL;
        allowSample = true;
        skip = EnumSet.allOf(Check.Name.class);
        assertWorst(Check.Name.source, Unknown);
    }

    @Test
    void maxAgeLowersTheLimitForStaleData() {
        cluster.breakWatch(Kind.Node);
        cluster.advanceSeconds(10);
        maxAge = Duration.ofSeconds(5);

        assertWorst(Check.Name.source, Unknown);
    }

    @Test
    void dataThatTurnsStaleAfterTheViewWasTakenDoesNotPass() {
        ClusterView view = cluster.view();
        cluster.breakWatch(Kind.Node);
        cluster.advanceSeconds(31);

        assertThat(ask(view).verdict()).isEqualTo(Unknown);
    }

    @Test
    void aStaleViewDoesNotPassAfterTheWatchRecovers() {
        cluster.breakWatch(Kind.Node);
        cluster.advanceSeconds(31);
        ClusterView view = cluster.view();
        cluster.sync();

        assertThat(ask(view).verdict()).isEqualTo(Unknown);
        assertPasses(Check.Name.source);
    }

    @Test
    void unknownIsWorseThanFail() {
        minReadyNodes = 3;
        cluster.breakWatch(Kind.Node);
        cluster.advanceSeconds(31);

        assertThat(ask().verdict()).isEqualTo(Unknown);
        assertThat(ask().checks()).extracting(Check::verdict).containsExactly(Unknown, Fail, Pass);
    }

    @Test
    void theSampleNeedsAllowSample() {
        cluster = twoNodes(Settings.Source.sample);
        assertWorst(Check.Name.source, Unknown);

        allowSample = true;
        assertPasses(Check.Name.source);
    }

    /** A snapshot's age is measured with the system clock. */
    @Test
    void aSnapshotMustBeRecentAndNotFromTheFuture() {
        cluster = twoNodes(Settings.Source.snapshot);
        cluster.setTime(Instant.now().minus(Duration.ofMinutes(55)));
        assertPasses(Check.Name.source);

        cluster.setTime(Instant.now().minus(Duration.ofMinutes(65)));
        assertWorst(Check.Name.source, Unknown);

        maxAge = Duration.ofDays(1);
        assertPasses(Check.Name.source);

        cluster.setTime(Instant.now().plus(Duration.ofMinutes(15)));
        assertWorst(Check.Name.source, Unknown);
    }

    @Test
    void readyNodesCountsVerdictsAndNotTheReadyCondition() {
        cluster.apply(node("b", DISK_PRESSURE));
        minReadyPercent = 50;
        assertPasses(Check.Name.readyNodes);

        minReadyPercent = 51;
        assertWorst(Check.Name.readyNodes, Fail);

        minReadyPercent = 0;
        minReadyNodes = 2;
        assertWorst(Check.Name.readyNodes, Fail);
    }

    @Test
    void aSelectorThatMatchesNoNodeFails() {
        nodes = SelectorParser.parse("pool=typo");

        assertWorst(Check.Name.readyNodes, Fail);
    }

    @Test
    void aDisruptedZoneFailsUnlessItIsSkippedOrNotSelected() {
        cluster.apply(node("c", NOT_READY).inZone("zone-2"));
        assertWorst(Check.Name.zones, Fail);

        skip = Set.of(Check.Name.zones);
        assertThat(ask().verdict()).isEqualTo(Pass);
        assertThat(ask().skipped()).containsExactly(Check.Name.zones);

        skip = Set.of();
        nodes = SelectorParser.parse("topology.kubernetes.io/zone=zone-1");
        assertPasses(Check.Name.zones);
    }

    @Test
    void freeCapacityIsMeasuredAfterTheManifestsArePlaced() {
        minFreePercent = 75;
        manifests = deployment(2, 1, "");
        assertPasses(Check.Name.freeCapacity);

        manifests = deployment(3, 1, "");
        assertWorst(Check.Name.freeCapacity, Fail);
    }

    @Test
    void freeCapacityCountsOnlyReadyNodes() {
        minFreePercent = 50;
        cluster.apply(pod("web", "a", 3, ""));
        assertPasses(Check.Name.freeCapacity);

        cluster.apply(node("b", DISK_PRESSURE));
        assertWorst(Check.Name.freeCapacity, Fail);
    }

    @Test
    void everyReplicaMustFitUnlessNodesCanBeAddedOrFitIsSkipped() {
        manifests = deployment(2, 3, "");
        assertPasses(Check.Name.fit);

        manifests = deployment(3, 3, "");
        assertWorst(Check.Name.fit, Fail);

        autoscale = true;
        assertPasses(Check.Name.fit);

        autoscale = false;
        skip = Set.of(Check.Name.fit);
        assertThat(ask().verdict()).isEqualTo(Pass);
    }

    @Test
    void aConstraintThatIsNotEvaluatedNeedsAllowUnchecked() {
        manifests = deployment(1, 1, IN_TREE_DISK);
        assertWorst(Check.Name.fit, Unknown);

        allowUnchecked = AllowedUnchecked.ALL;
        assertPasses(Check.Name.fit);

        manifests = deployment(1, 5, IN_TREE_DISK);
        assertWorst(Check.Name.fit, Fail);
    }

    @Test
    void findingsFailFromTheChosenSeverity() {
        // Tolerating every taint is a finding with the severity warning.
        manifests = deployment(2, 1, "tolerations: [{operator: Exists}]");
        failOn = FindingCode.Severity.error;
        assertPasses(Check.Name.findings);

        failOn = FindingCode.Severity.warning;
        assertWorst(Check.Name.findings, Fail);
    }

    @Test
    void findingsOfAnUnknownNamespaceAreUnknown() {
        cluster.apply("{kind: Namespace, metadata: {name: shop}}");
        failOn = FindingCode.Severity.error;
        namespace = "shop";
        assertPasses(Check.Name.findings);

        namespace = "shpo";
        assertWorst(Check.Name.findings, Unknown);
    }

    @Test
    void survivingANodeNeedsRoomOnTheOthers() {
        survive = GatePolicy.Loss.node;
        cluster.apply(pod("first", "a", 3, ""));
        assertPasses(Check.Name.survive);

        cluster.apply(pod("second", "b", 3, ""));
        assertWorst(Check.Name.survive, Fail);
    }

    @Test
    void aBudgetInTheManifestsCanMakeADrainHang() {
        String web = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: web}
            spec: {replicas: 2, selector: {matchLabels: {app: new}}, template: {metadata: {labels: {app: new}}, spec: {containers: [{name: c, image: c}]}}}
            ---
            {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web}, spec: {selector: {matchLabels: {app: new}}, minAvailable: %d}}
            """;
        skip = Set.of(Check.Name.findings);
        survive = GatePolicy.Loss.drain;
        scope = GatePolicy.Scope.change;
        manifests = Yaml.manifests(web.formatted(1));
        assertPasses(Check.Name.survive);

        manifests = Yaml.manifests(web.formatted(2));
        assertWorst(Check.Name.survive, Fail);
        assertThat(ask().text()).contains("cannot be evicted", "default/web allows no disruption");

        survive = GatePolicy.Loss.node;
        assertPasses(Check.Name.survive);
    }

    @Test
    void aDrainIsUnknownIfTheBudgetsAre() {
        survive = GatePolicy.Loss.drain;
        cluster.apply(pod("first", "a", 3, ""));
        assertPasses(Check.Name.survive);

        cluster.forbid(Kind.PodDisruptionBudget);
        assertWorst(Check.Name.survive, Unknown);
    }

    @Test
    void survivingAZoneNeedsAnotherZone() {
        survive = GatePolicy.Loss.zone;
        manifests = deployment(1, 1, "");
        assertWorst(Check.Name.survive, Fail);

        cluster.apply(node("c", HEALTHY).inZone("zone-2"));
        assertPasses(Check.Name.survive);
    }

    @Test
    void movingAPodWithAConstraintThatIsNotEvaluatedNeedsAllowUnchecked() {
        survive = GatePolicy.Loss.node;
        cluster.apply(pod("trainer", "a", 1, IN_TREE_DISK));
        assertWorst(Check.Name.survive, Unknown);

        allowUnchecked = AllowedUnchecked.ALL;
        assertPasses(Check.Name.survive);
    }

    @Test
    void anUnreadableObjectAffectsOnlyTheChecksOfCapacity() {
        cluster.unreadable.add(Kind.Pod, new ObjectKey("default", "odd"), "a", "bad quantity");
        assertThat(ask().verdict()).isEqualTo(Pass);

        askForEveryCheck();
        assertThat(unknownChecks()).containsExactly(Check.Name.freeCapacity, Check.Name.fit, Check.Name.survive);

        allowUnchecked = AllowedUnchecked.ALL;
        assertThat(ask().verdict()).isEqualTo(Pass);
    }

    @Test
    void withoutPodsTheChecksThatNeedThemAreUnknown() {
        cluster.forbid(Kind.Pod);
        assertThat(ask().verdict()).isEqualTo(Pass);

        askForEveryCheck();
        allowUnchecked = AllowedUnchecked.ALL;
        assertThat(unknownChecks()).containsExactly(Check.Name.freeCapacity, Check.Name.fit, Check.Name.survive);

        manifests = null;
        assertThat(unknownChecks()).containsExactly(Check.Name.freeCapacity, Check.Name.findings, Check.Name.survive);
    }

    @Test
    void aCheckThatRunsOutOfTimeIsUnknown() {
        timeBudget = Duration.ZERO;
        survive = GatePolicy.Loss.node;

        assertWorst(Check.Name.survive, Unknown);
    }

    private void askForEveryCheck() {
        minFreePercent = 1;
        manifests = deployment(1, 1, "");
        failOn = FindingCode.Severity.error;
        survive = GatePolicy.Loss.node;
    }

    private List<Check.Name> unknownChecks() {
        return ask().checks().stream()
                .filter(check -> check.verdict() == Unknown)
                .map(Check::name)
                .toList();
    }

    private static Manifests deployment(int replicas, int cpus, String moreSpec) {
        String yaml = """
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: shop}
                spec:
                  replicas: %d
                  strategy: {type: Recreate}
                  selector: {matchLabels: {app: shop}}
                  template:
                    metadata: {labels: {app: shop}}
                    spec: {containers: [{name: c, image: 'shop:1', resources: {requests: {cpu: '%d'}}}], %s}
                """.formatted(replicas, cpus, moreSpec);
        return Yaml.manifests(yaml);
    }
}
