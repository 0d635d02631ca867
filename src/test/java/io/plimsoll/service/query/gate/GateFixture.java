package io.plimsoll.service.query.gate;

import static io.plimsoll.analysis.gate.Check.Result.Pass;
import static io.plimsoll.lab.TestCluster.HEALTHY;
import static io.plimsoll.lab.TestCluster.node;
import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.analysis.audit.AuditPolicy;
import io.plimsoll.analysis.audit.FindingCode;
import io.plimsoll.analysis.gate.AllowedUnchecked;
import io.plimsoll.analysis.gate.Check;
import io.plimsoll.analysis.gate.GatePolicy;
import io.plimsoll.analysis.gate.SourceCheck;
import io.plimsoll.analysis.simulation.SimulationPolicy;
import io.plimsoll.engine.nodelifecycle.EvictionPolicy;
import io.plimsoll.engine.scheduler.SchedulerProfiles;
import io.plimsoll.lab.TestCluster;
import io.plimsoll.lab.Yaml;
import io.plimsoll.model.Selector;
import io.plimsoll.model.workload.Manifests;
import io.plimsoll.service.cache.NodeSnapshotCache;
import io.plimsoll.service.memory.HeapMonitor;
import io.plimsoll.service.memory.HeapSize;
import io.plimsoll.service.query.PlacementRunner;
import io.plimsoll.service.query.RequestBudgets;
import io.plimsoll.service.settings.PlacementPolicy;
import io.plimsoll.service.settings.RunMode;
import io.plimsoll.service.settings.Settings;
import io.plimsoll.service.view.ClusterView;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Asks the gate. The cluster starts with two empty nodes of 4 CPUs, in one zone. */
abstract class GateFixture {
    TestCluster cluster = twoNodes(Settings.Source.cluster);

    // The request's parameters, which a test changes before it asks.
    int minReadyNodes = 1;
    double minReadyPercent;
    double minFreePercent;
    Selector nodes = Selector.EVERYTHING;

    @Nullable
    String namespace;

    GatePolicy.@Nullable Loss survive;
    FindingCode.@Nullable Severity failOn;
    boolean autoscale;
    Set<Check.Name> skip = Set.of();
    AllowedUnchecked allowUnchecked = AllowedUnchecked.NONE;
    GatePolicy.Scope scope = GatePolicy.Scope.cluster;
    boolean allowSample;

    @Nullable
    Duration maxAge;

    @Nullable
    Manifests manifests;

    Duration timeBudget = Duration.ofMinutes(1);

    void assertPasses(Check.Name name) {
        GateReport report = ask();
        assertThat(report.verdict()).as(report::text).isEqualTo(Pass);
        assertThat(report.checks()).extracting(Check::name).contains(name);
    }

    void assertWorst(Check.Name name, Check.Result verdict) {
        GateReport report = ask();
        assertThat(report.verdict()).as(report::text).isEqualTo(verdict);
        assertThat(report.checks().get(0).name()).as(report::text).isEqualTo(name);
    }

    GateReport ask() {
        return ask(cluster.view());
    }

    GateReport ask(ClusterView view) {
        String taintKey = Yaml.OUR_TAINT.key();
        PlacementPolicy limits = new PlacementPolicy(1, timeBudget);
        GateQuery query = new GateQuery(
                new PlacementRunner(
                        SchedulerProfiles.DEFAULT,
                        new NodeSnapshotCache(cluster.store),
                        limits,
                        new RequestBudgets(limits, new HeapMonitor(HeapSize.of(1L << 30)))),
                cluster.views,
                new ServerAdmission(null, new RunMode(new String[0])),
                new AuditPolicy(Set.of(), taintKey, EvictionPolicy.DEFAULTS),
                new SimulationPolicy(EvictionPolicy.DEFAULTS, taintKey, () -> Yaml.NOW));
        GatePolicy policy = new GatePolicy(
                minReadyNodes,
                minReadyPercent,
                minFreePercent,
                nodes,
                namespace,
                survive,
                failOn,
                autoscale,
                skip,
                allowUnchecked,
                scope);
        return query.answer(
                view,
                policy,
                new SourceCheck(allowSample, maxAge),
                manifests == null ? null : new Deploy(manifests, false, null));
    }

    static TestCluster twoNodes(Settings.Source source) {
        TestCluster created = new TestCluster(source);
        created.apply(node("a", HEALTHY), node("b", HEALTHY));
        created.sync();
        return created;
    }
}
