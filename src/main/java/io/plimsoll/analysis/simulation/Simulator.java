package io.plimsoll.analysis.simulation;

import io.plimsoll.analysis.autoscaling.Autoscalers;
import io.plimsoll.analysis.autoscaling.NewNode;
import io.plimsoll.engine.nodelifecycle.EvictionForecast;
import io.plimsoll.engine.nodelifecycle.Zones;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.model.Plural;
import io.plimsoll.model.RefusedException;
import io.plimsoll.model.WhatIf;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.workload.Manifests;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Simulates changes to the placer's cluster, in this order: kubelet settings, added nodes, manifests, lost nodes, drains.
 */
public record Simulator(Placer placer, SimulationPolicy policy) {

    /** {@code forecast} has the evictions that are under way on the nodes that are down already. */
    public Simulation run(WhatIf changes, EvictionForecast forecast) {
        checkNames(changes);
        KubeletRestart restart = new KubeletRestart(placer, changes.reconfigure());
        Cluster grown = withAdditions(restart.cluster(), changes);
        Manifests manifests = changes.manifests();
        SimulationStart start = manifests == null
                ? SimulationStart.withoutManifests(placer, restart, grown)
                : SimulationStart.with(manifests, placer.on(grown), restart, policy, changes.autoscale());
        Set<String> lost = lostNodes(changes, start.cluster());
        placer.limits()
                .reserveMemoryFor(start.rejected().size()
                        + NodeOutage.podsToPlace(
                                Stream.concat(lost.stream(), changes.drainNodes().stream()), start.cluster()));
        NodeOutage outage = changes.nodesDeleted()
                ? NodeOutage.deleting(start.cluster(), lost, policy.eviction())
                : NodeOutage.evicting(start.cluster(), lost, policy.eviction(), forecast, changes.outOfService());
        List<String> drained = changes.drainNodes().stream()
                .filter(name -> !lost.contains(name))
                .toList();
        // Nothing refers to the outage once its pods are replaced, so that its list of them can be freed.
        Zones zones = outage.zones();
        List<Simulation.Step> lossTimeline = outage.timeline();
        Cluster cluster = outage.cluster();
        for (String name : drained) {
            cluster = cluster.withNode(
                    NodeEdits.cordoned(cluster.node(name).orElseThrow().node()), Instant.EPOCH);
        }
        SimulatedCluster simulated = new SimulatedCluster(
                placer.on(start.counted()),
                policy,
                cluster,
                new NodeTemplates(start.templates(), policy.ownTaintKey()),
                changes.autoscale(),
                changes.loseZones());
        simulated.rescheduler().countAsAdded(start.newNodes());
        simulated.replace(Stream.concat(start.rejected().stream(), outage.displacedPods().stream())
                .toList());
        Optional<Drain> drain = drained.isEmpty() ? Optional.empty() : Optional.of(simulated.drain(drained));
        boolean hangs = drain.filter(found -> !found.hanging().isEmpty()).isPresent();

        List<DisplacedPod> displacedPods = simulated.displacedPods();
        List<Simulation.Stranded> stranded = simulated.strandedOf(displacedPods);
        int pending = (int) stranded.stream()
                .filter(pod -> pod.obstacle() == Simulation.Obstacle.NoRoom)
                .count();
        List<Simulation.Outage> outages = simulated.outages();
        return new Simulation(
                start.fits() && !hangs && stranded.stream().allMatch(pod -> pod.owner() == null),
                start.fits()
                        ? Simulation.Outcome.of(hangs, !stranded.isEmpty(), !outages.isEmpty())
                        : Simulation.Outcome.ManifestsDoNotFit,
                room(pending, changes.autoscale(), !simulated.neededNodes().isEmpty()),
                displacedPods.size(),
                pending,
                zones.allZonesDown(),
                zones.items(),
                simulated.replacedOf(displacedPods),
                stranded,
                drain.map(Drain::hanging).orElse(List.of()),
                outages,
                simulated.workloads(),
                simulated.blockingBudgets(),
                simulated.neededNodes(),
                simulated.nowPlaced(),
                restart.reports(),
                start.placements(),
                Stream.concat(lossTimeline.stream(), drain.stream().flatMap(found -> found.timeline().stream()))
                        .sorted(Comparator.comparingLong(Simulation.Step::afterSeconds))
                        .toList(),
                unchecked(changes, lost, simulated),
                Stream.concat(placer.cluster().platform().unknownVersionWarning().stream(), changes.warnings().stream())
                        .toList());
    }

    private void checkNames(WhatIf changes) {
        Map<String, Node> nodes = placer.cluster().nodes();
        Map.of(
                        "loseNodes",
                        changes.loseNodes().stream(),
                        "drainNodes",
                        changes.drainNodes().stream(),
                        "addNodes",
                        changes.addNodes().stream()
                                .flatMap(addition ->
                                        Stream.ofNullable(addition.shape().like())))
                .forEach((field, names) -> names.filter(name -> !nodes.containsKey(name))
                        .findFirst()
                        .ifPresent(name -> {
                            throw new RefusedException(field + ": there is no node named \"" + name + "\"");
                        }));
        for (String zone : changes.loseZones()) {
            if (nodes.values().stream().noneMatch(node -> node.zone().name().equals(zone))) {
                throw new RefusedException("loseZones: there is no zone named \"" + zone + "\"");
            }
        }
    }

    private static Set<String> lostNodes(WhatIf changes, Cluster cluster) {
        return cluster.nodes().values().stream()
                .filter(node -> changes.loseNodes().contains(node.name())
                        || changes.loseZones().contains(node.zone().name()))
                .map(Node::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private Cluster withAdditions(Cluster originals, WhatIf changes) {
        NodeTemplates templates = new NodeTemplates(originals, policy.ownTaintKey());
        Cluster grown = originals;
        for (WhatIf.Addition addition : changes.addNodes()) {
            Function<Cluster, NewNode> next = templates.ofShape(addition.shape());
            for (int made = 0; made < addition.count(); made++) {
                placer.limits().check();
                NewNode added = next.apply(grown);
                String zone = added.node().zone().name();
                if (changes.loseZones().contains(zone)) {
                    throw new RefusedException("addNodes: "
                            + Objects.requireNonNullElse(addition.shape().like(), "a new node") + " is in the zone \""
                            + zone + "\", which is also in loseZones");
                }
                grown = added.addTo(grown);
            }
        }
        return grown;
    }

    private static Simulation.Room room(int pending, boolean autoscale, boolean hasGrown) {
        if (pending > 0) {
            return autoscale ? Simulation.Room.FitsNoKnownNode : Simulation.Room.DoesNotFit;
        }
        return hasGrown ? Simulation.Room.NeedsNodes : Simulation.Room.FitsNow;
    }

    private List<String> unchecked(WhatIf changes, Set<String> lost, SimulatedCluster simulated) {
        SortedSet<String> unchecked = simulated.unchecked(!changes.drainNodes().isEmpty());
        Cluster cluster = placer.cluster();
        long leaving = cluster.nodes().values().stream()
                .filter(node -> LossSimulator.isDown(node)
                        && !lost.contains(node.name())
                        && !changes.drainNodes().contains(node.name()))
                .flatMap(node -> NodeOutage.movableOn(node.name(), cluster))
                .count();
        if (leaving > 0) {
            unchecked.add(
                    "unhealthy nodes: " + Plural.count(leaving, "pod")
                            + " on nodes that are already down will also need room; add those nodes to loseNodes to include them");
        }
        if (changes.autoscale()) {
            unchecked.add(Autoscalers.assumptionsIn(cluster));
        }
        return List.copyOf(unchecked);
    }
}
