package io.plimsoll.monitoring;

import io.plimsoll.allocatable.Ledger;
import io.plimsoll.eviction.EvictionPolicy;
import io.plimsoll.eviction.ZoneHealth;
import io.plimsoll.eviction.ZoneState;
import io.plimsoll.eviction.Zones;
import io.plimsoll.model.Cluster;
import io.plimsoll.model.KnownSettings;
import io.plimsoll.model.KubeletDeclarations;
import io.plimsoll.model.KubeletSettings.SwapBehavior;
import io.plimsoll.model.NodeState;
import io.plimsoll.monitoring.Scrape.Metric;
import io.plimsoll.readiness.Examiner;
import io.plimsoll.readiness.Readiness;
import io.plimsoll.readiness.Verdict;
import io.plimsoll.state.Verdicts;
import io.plimsoll.swap.ContainerSwap;
import io.plimsoll.swap.NodeSwap;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;

/** The four answers, summed by zone and pool. A node has series of its own only while something is wrong with it. */
@Singleton
final class AnswerMetrics {
    private static final String ZONE = "zone";
    private static final String POOL = "pool";
    private static final String RESOURCE = "resource";
    private static final String REGION = "region";

    private final Verdicts verdicts;
    private final EvictionPolicy evictionPolicy;
    private final KubeletDeclarations declarations;

    AnswerMetrics(Verdicts verdicts, EvictionPolicy evictionPolicy, KubeletDeclarations declarations) {
        this.verdicts = verdicts;
        this.evictionPolicy = evictionPolicy;
        this.declarations = declarations;
    }

    void addTo(Scrape scrape, Cluster cluster) {
        List<NodeState> nodes = cluster.nodeStates().toList();
        readiness(scrape, nodes, verdicts.examiner(cluster));
        allocatable(scrape, nodes);
        swap(scrape, nodes);
        zones(scrape, Zones.of(cluster, evictionPolicy));
    }

    private static void readiness(Scrape scrape, List<NodeState> nodes, Examiner examiner) {
        Metric verdicts = scrape.metric("nodes", "Nodes by verdict.", ZONE, POOL, "verdict");
        Metric closed = scrape.metric("nodes_unschedulable", "Nodes that are cordoned or leaving.", ZONE, POOL);
        Metric failing = scrape.metric("node_signal_failing", "1 for each signal that fails.", "node", "signal");

        for (NodeState state : nodes) {
            Readiness readiness = examiner.examine(state);
            String zone = state.node().zone().name();
            String pool = state.node().pool();
            for (Verdict verdict : Verdict.values()) {
                verdicts.count(readiness.verdict() == verdict, zone, pool, verdict.name());
            }
            closed.count(!readiness.schedulable(), zone, pool);
            readiness.failures().forEach(signal -> failing.add(1, state.name(), signal.name()));
        }
    }

    private void allocatable(Scrape scrape, List<NodeState> nodes) {
        String unit = " In cores, bytes or a count.";
        Metric capacity = scrape.metric("resource_capacity", "What the nodes have." + unit, ZONE, POOL, RESOURCE);
        Metric offered = scrape.metric("resource_allocatable", "What they offer pods." + unit, ZONE, POOL, RESOURCE);
        Metric requested = scrape.metric("resource_requested", "What pods request." + unit, ZONE, POOL, RESOURCE);
        Metric limits = scrape.metric("resource_limits", "What pods are limited to." + unit, ZONE, POOL, RESOURCE);
        Metric sources = scrape.metric("ledger_nodes", "Nodes by the source of their settings.", "config_source");
        Metric drift = scrape.metric(
                "node_allocatable_unexplained",
                "What a node's known settings do not explain." + unit,
                "node",
                RESOURCE);
        for (NodeState state : nodes) {
            Ledger ledger = Ledger.of(state, declarations.settingsOf(state));
            String zone = state.node().zone().name();
            String pool = state.node().pool();
            for (KnownSettings.ConfigSource source : KnownSettings.ConfigSource.values()) {
                sources.count(ledger.configSource() == source, source.name());
            }
            ledger.resources().forEach((resource, entry) -> {
                capacity.add(entry.capacity().doubleValue(), zone, pool, resource);
                offered.add(entry.reported().doubleValue(), zone, pool, resource);
                requested.add(entry.requested().doubleValue(), zone, pool, resource);
                limits.add(entry.limits().doubleValue(), zone, pool, resource);
                if (ledger.configSource() != KnownSettings.ConfigSource.none
                        && entry.unexplained().signum() != 0) {
                    drift.add(entry.unexplained().doubleValue(), state.name(), resource);
                }
            });
        }
    }

    private void swap(Scrape scrape, List<NodeState> nodes) {
        Metric capacity = scrape.metric("swap_capacity_bytes", "Swap that the nodes report.", ZONE, POOL);
        Metric granted = scrape.metric("swap_limits_bytes", "Sum of the containers' known swap limits.", ZONE, POOL);
        Metric unknown = scrape.metric("swap_unknown_nodes", "Nodes whose swap limits are unknown.", ZONE, POOL);
        for (NodeState state : nodes) {
            KnownSettings known = declarations.settingsOf(state);
            Long bytes = NodeSwap.capacityOf(state.node());
            boolean grantsNone = Objects.equals(bytes, 0L)
                    || (known.settings() != null && known.settings().swapBehavior() == SwapBehavior.NoSwap);
            boolean isUnknown = !grantsNone && (bytes == null || known.settings() == null);
            String zone = state.node().zone().name();
            String pool = state.node().pool();
            capacity.add(bytes == null ? 0 : bytes.doubleValue(), zone, pool);
            granted.add(grantsNone || isUnknown ? 0 : sumOfLimits(NodeSwap.of(state, known)), zone, pool);
            unknown.count(isUnknown, zone, pool);
        }
    }

    private static double sumOfLimits(NodeSwap swap) {
        return swap.containers().stream()
                .map(ContainerSwap::limit)
                .filter(Objects::nonNull)
                .mapToDouble(Long::doubleValue)
                .sum();
    }

    private static void zones(Scrape scrape, Zones zones) {
        scrape.metric("all_zones_down", "1 while no zone has a healthy node.").count(zones.allZonesDown());
        Metric states = scrape.metric("zone_state", "1 for the state that a zone is in.", REGION, ZONE, "state");
        Metric size = scrape.metric("zone_nodes", "Nodes that the controller counts.", REGION, ZONE);
        Metric unhealthy = scrape.metric("zone_unhealthy_nodes", "Those of them that are not Ready.", REGION, ZONE);
        Metric rate = scrape.metric("zone_eviction_rate", "Nodes that may be tainted a second.", REGION, ZONE);
        Metric margin = scrape.metric("zone_failures_to_next_state", "Failures that change the state.", REGION, ZONE);
        for (ZoneHealth zone : zones.items()) {
            for (ZoneState state : ZoneState.values()) {
                states.count(zone.state() == state, zone.region(), zone.zone(), state.name());
            }
            size.add(zone.size(), zone.region(), zone.zone());
            unhealthy.add(zone.unhealthy(), zone.region(), zone.zone());
            rate.add(zone.evictionRate().doubleValue(), zone.region(), zone.zone());
            if (zone.failuresToNextState() != null) {
                margin.add(zone.failuresToNextState(), zone.region(), zone.zone());
            }
        }
    }
}
