package io.plimsoll.cli.source;

import io.plimsoll.service.query.DefaultNamespace;
import io.plimsoll.service.query.HistoryQuery;
import io.plimsoll.service.query.ManifestsInput;
import io.plimsoll.service.query.gate.GateQuery;
import io.plimsoll.service.query.node.NodeAllocatableQuery;
import io.plimsoll.service.query.node.NodeDetailQuery;
import io.plimsoll.service.query.node.NodeListQuery;
import io.plimsoll.service.query.node.NodeReadinessQuery;
import io.plimsoll.service.query.node.NodeSwapQuery;
import io.plimsoll.service.query.pod.PodDetailQuery;
import io.plimsoll.service.query.pod.PodListQuery;
import io.plimsoll.service.query.workload.FindingsQuery;
import io.plimsoll.service.query.workload.PlacementQuery;
import io.plimsoll.service.query.workload.PlanQuery;
import io.plimsoll.service.query.workload.SimulationQuery;
import io.plimsoll.service.query.workload.WorkloadDetailQuery;
import io.plimsoll.service.query.workload.WorkloadListQuery;
import io.plimsoll.service.query.zone.EvictionListQuery;
import io.plimsoll.service.query.zone.ZoneListQuery;
import jakarta.inject.Singleton;

/** The parts of the application that commands use. The routes use the same ones. */
@Singleton
public record Queries(
        DefaultNamespace defaultNamespace,
        ManifestsInput manifests,
        GateQuery gate,
        PlacementQuery placements,
        FindingsQuery findings,
        SimulationQuery simulation,
        PlanQuery plans,
        NodeListQuery nodes,
        NodeDetailQuery node,
        NodeReadinessQuery readiness,
        NodeAllocatableQuery allocatable,
        NodeSwapQuery swap,
        ZoneListQuery zones,
        EvictionListQuery evictions,
        HistoryQuery history,
        PodListQuery pods,
        PodDetailQuery pod,
        WorkloadListQuery workloads,
        WorkloadDetailQuery workload) {}
