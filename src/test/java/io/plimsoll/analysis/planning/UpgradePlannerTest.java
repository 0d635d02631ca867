package io.plimsoll.analysis.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.analysis.simulation.DrainBlocker;
import io.plimsoll.analysis.simulation.Simulation;
import io.plimsoll.analysis.simulation.SmallCluster;
import io.plimsoll.decode.object.PlanReader;
import io.plimsoll.lab.Devices;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.RefusedException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpgradePlannerTest {

    private final SmallCluster cluster = new SmallCluster().nodes("a1", "a2", "b1");

    /** Each wave is given as its new nodes before the drain, plus those after it. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pool: main                                     | 1+0 1+0 1+0
            pool: main, maxSurge: 1, maxUnavailable: 1     | 1+1 1+0
            pool: main, maxSurge: 34%                      | 2+0 1+0
            pool: main, maxSurge: 0, maxUnavailable: 67%   | 0+2 0+1
            pool: main, maxSurge: 0, maxUnavailable: 1%    | 0+1 0+1 0+1
            pool: main, maxSurge: 2147483647, maxUnavailable: 2147483647 | 3+0
            labelSelector: topology.kubernetes.io/zone=a   | 1+0 1+0
            """)
    void wavesFollowMaxSurgeAndMaxUnavailable(String settings, String waves) {
        assertThat(plan(settings).waves())
                .extracting(wave ->
                        wave.addedBefore().size() + "+" + wave.addedAfter().size())
                .containsExactly(waves.split(" ", -1));
    }

    @Test
    void aFullPoolNeedsItsNewNodesBeforeTheDrain() {
        cluster.pod("web-1", "a1", "ReplicaSet", "2")
                .pod("web-2", "a1", "ReplicaSet", "2")
                .pod("other-1", "a2", "ReplicaSet", "4")
                .pod("other-2", "b1", "ReplicaSet", "4")
                .budget("web", "web", "", 2, 1);

        assertThat(plan("pool: main").outcome()).isEqualTo(Simulation.Outcome.NoOutage);
        UpgradePlan inPlace = plan("pool: main, maxSurge: 0, maxUnavailable: 1");
        assertThat(inPlace.completes()).isFalse();
        assertThat(inPlace.blockers())
                .singleElement()
                .extracting(DrainBlocker::fix)
                .asString()
                .startsWith("Set maxUnavailable to 0");
    }

    @Test
    void podsWithoutABudgetWaitForTheNodeThatComesAfterTheDrain() {
        List.of("a1", "a2", "b1").forEach(node -> cluster.pod("web-" + node, node, "ReplicaSet", "4"));

        UpgradePlan plan = plan("pool: main, maxSurge: 0, maxUnavailable: 1");

        assertThat(plan.survives()).isTrue();
        assertThat(plan.waves()).extracting(UpgradePlan.Wave::waiting).containsExactly(1, 1, 1);
    }

    @Test
    void everyBlockerIsGivenWithItsFix() {
        cluster.pod("web-1", "a1", "ReplicaSet", "1")
                .budget("web", "web", "", 1, 1)
                .pod("report-1", "a2", "Job", "1")
                .add("{kind: Job, metadata: {name: report}, spec: {backoffLimit: 0}}")
                .pod("api-1", "b1", "ReplicaSet", "1")
                .budget("one", "api", "", 1, 0)
                .budget("two", "api", "", 1, 0)
                .pod("bare", "b1", "", "1");

        UpgradePlan plan = plan("pool: main");

        assertThat(plan.blockers())
                .extracting(blocker -> blocker.node() + " " + blocker.obstacle())
                .containsExactly("a1 BlockedByBudget", "b1 BlockedByBudget", "a2 JobFails", "b1 NoController");
        assertThat(plan.blockers())
                .allSatisfy(blocker -> assertThat(blocker.fix()).isNotBlank());
        assertThat(plan.waves()).extracting(UpgradePlan.Wave::completes).containsExactly(false, true, false);
    }

    @Test
    void aJobUsesUpItsRetriesOverSeveralWaves() {
        cluster.pod("report-1", "a1", "Job", "1")
                .pod("report-2", "b1", "Job", "1")
                .add("{kind: Job, metadata: {name: report}, spec: {backoffLimit: 1}}");

        UpgradePlan plan = plan("pool: main");

        assertThat(cluster.simulate("drainNodes: [b1]").survives()).isTrue();
        assertThat(plan.completes()).isTrue();
        assertThat(plan.survives()).isFalse();
    }

    @Test
    void aPodThatIsTiedToAHostnameLosesItsNode() {
        cluster.pod("pinned-1", "a2", "ReplicaSet", "1", "nodeSelector: {kubernetes.io/hostname: a2}");

        assertThat(plan("pool: main").blockers())
                .extracting(DrainBlocker::obstacle)
                .containsExactly(Simulation.Obstacle.NoRoom);
    }

    @Test
    void anOutageIsListedWithItsWave() {
        cluster.pod("single-1", "b1", "ReplicaSet", "1")
                .pod("web-1", "a1", "ReplicaSet", "1")
                .pod("web-2", "b1", "ReplicaSet", "1");

        UpgradePlan plan = plan("pool: main");

        assertThat(plan.survives()).isTrue();
        assertThat(plan.outages()).extracting(Simulation.Outage::owner).containsExactly("ReplicaSet/single");
        assertThat(plan.waves()).extracting(wave -> wave.outages().size()).containsExactly(0, 0, 1);
    }

    @Test
    void anUnknownPoolIsRefusedWithThePoolsThatExist() {
        cluster.nodes("c1").butWith("nodegroup: main", "nodegroup: gpu");

        assertThatThrownBy(() -> plan("pool: mian"))
                .isInstanceOf(RefusedException.class)
                .hasMessageEndingWith("The pools are: gpu, main.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            maxSurge: 1                 | must have pool or labelSelector
            pool: main, maxSurge: 0     | must be more than 0 if maxSurge is 0
            pool: main, maxSurge: -1    | maxSurge
            pool: main, maxSurge: 101%  | must be at most 100%
            pool: main, surge: 1        | surge is not a known field
            labelSelector: disk=ssd     | no node matches disk=ssd
            """)
    void mistakesAreNamed(String settings, String message) {
        assertThatThrownBy(() -> plan(settings)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"09:00:00, false", "09:29:50, true"})
    void aPodThatIsStuckOnAFinalizerHangsTheDrain(String deadline, boolean completes) {
        cluster.pod("old-1", "a1", "ReplicaSet", "1")
                .butWith(
                        "labels:",
                        "finalizers: [example.com/keep], deletionTimestamp: '2026-03-02T" + deadline + "Z', labels:");

        UpgradePlan plan = plan("pool: main");

        assertThat(plan.completes()).isEqualTo(completes);
        assertThat(plan.blockers())
                .hasSize(completes ? 0 : 1)
                .allMatch(blocker -> blocker.message().contains("example.com/keep"));
    }

    @Test
    void aPodWithAClaimMovesOnlyToANewNodeWithDevices() {
        cluster.add(Devices.CLASS)
                .add(Devices.template(Devices.asking("")))
                .add(Devices.slice("a1", 1))
                .pod("train-1", "a1", "ReplicaSet", "1", Devices.OWN_CLAIM)
                .add(Devices.heldBy("train-1", "a1", 0))
                .pod("train-2", "a2", "ReplicaSet", "1", Devices.OWN_CLAIM)
                .add(Devices.slice("a2", 1))
                .add(Devices.heldBy("train-2", "a2", 0))
                .budget("train", "train", "", 2, 1);

        assertThat(plan("pool: main").outcome()).isEqualTo(Simulation.Outcome.NoOutage);
        UpgradePlan inPlace = plan("pool: main, maxSurge: 0, maxUnavailable: 2");
        assertThat(inPlace.completes()).isFalse();
        assertThat(inPlace.blockers()).isNotEmpty();
    }

    @Test
    void whatTheWavesCannotShowIsNamed() {
        cluster.pod("cache-1", "a1", "ReplicaSet", "1", "volumes: [{name: v, hostPath: {path: /srv}}]")
                .butWith("name: c,", "name: c, volumeMounts: [{name: v, mountPath: /srv}],")
                .pod("train-1", "a2", "ReplicaSet", "1")
                .butWith("labels:", "annotations: {karpenter.sh/do-not-disrupt: 'true'}, labels:")
                .nodes("c1")
                .butWith("labels: {", "labels: {node-role.kubernetes.io/etcd: 'true', ");

        assertThat(plan("pool: main").unchecked())
                .anyMatch(line -> line.matches("local data: .*default/cache-1"))
                .anyMatch(line -> line.matches("autoscaler: .*default/train-1"))
                .anyMatch(line -> line.matches("control plane: .* c1 .*"));
    }

    private UpgradePlan plan(String settings) {
        return UpgradePlanner.plan(
                cluster.placer(), SmallCluster.POLICY, PlanReader.upgrade(Yaml.field("{" + settings + "}")), List.of());
    }
}
