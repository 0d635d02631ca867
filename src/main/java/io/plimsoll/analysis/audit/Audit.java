package io.plimsoll.analysis.audit;

import io.plimsoll.analysis.autoscaling.ScaleUps;
import io.plimsoll.analysis.pools.PoolKey;
import io.plimsoll.analysis.workload.PodCreation;
import io.plimsoll.analysis.workload.WorkloadInventory;
import io.plimsoll.engine.kubelet.allocatable.Ledger;
import io.plimsoll.engine.nodelifecycle.ZoneHealth;
import io.plimsoll.engine.nodelifecycle.Zones;
import io.plimsoll.engine.scheduler.state.SelectorIndex;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Plural;
import io.plimsoll.model.autoscaling.ClusterAutoscalerStatus;
import io.plimsoll.model.autoscaling.NodePool;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.Events;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.cluster.Update;
import io.plimsoll.model.node.KnownSettings;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.Manifests;
import io.plimsoll.model.workload.PodDisruptionBudget;
import io.plimsoll.model.workload.Service;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One audit, of the cluster or of manifests. An instance can be used only once. */
public final class Audit {

    /** Nodes of one pool that have the same finding are reported once. */
    private record GroupKey(PoolKey pool, FindingCode code, String message) {}

    private final AuditPolicy policy;
    private final Placer placer;
    private final ScaleUps scaleUps;
    private final List<Finding> findings = new ArrayList<>();
    private final List<String> unchecked = new ArrayList<>();
    private int ignored;

    /** With {@code assumesGrowth}, pools count as able to grow even if no autoscaler is seen. */
    public Audit(AuditPolicy policy, Placer placer, boolean assumesGrowth) {
        this.policy = policy;
        this.placer = placer;
        scaleUps = new ScaleUps(placer, policy.ownTaintKey(), assumesGrowth);
    }

    /** Events are asked for only about the few nodes whose finding quotes them, and the workloads that lack pods. */
    public Findings ofCluster(
            Function<Node, Events> events, BiFunction<Kind, ObjectKey, Events> workloadEvents, Instant now) {
        Cluster cluster = placer.cluster();
        cluster.platform().unknownVersionWarning().ifPresent(unchecked::add);
        nodes(cluster, events, now);
        pools(cluster);
        Zones zones = Zones.of(cluster, policy.eviction());
        for (ZoneHealth zone : zones.items()) {
            String name = zone.zone().isEmpty() ? "(unlabelled)" : zone.zone();
            NodeGroupChecks.nearHalt(zone, zones, policy.eviction(), cluster.platform())
                    .ifPresent(violation -> report(Finding.ofGroup(violation, "Zone", name), false));
        }
        List<AuditedWorkload> running = AuditedWorkload.runningIn(cluster, cluster.pods().values().stream());
        workloads(running, cluster);
        refusals(cluster, workloadEvents, now);
        budgets(cluster.catalog().disruptionBudgets(), running, false);
        overlaps(running, cluster.catalog());
        return result(Kind.Pod, Kind.Service, Kind.PodDisruptionBudget);
    }

    /** Audits only the workloads and PodDisruptionBudgets that are in these namespaces now. */
    public Findings ofNamespaces(Set<String> namespaces) {
        Cluster cluster = placer.cluster();
        List<AuditedWorkload> running =
                AuditedWorkload.runningIn(cluster, namespaces.stream().flatMap(cluster.pods()::in));
        workloads(running, cluster);
        budgets(namespaces.stream().flatMap(cluster.catalog()::disruptionBudgets), running, false);
        overlaps(running, cluster.catalog());
        return result(Kind.Pod, Kind.Service, Kind.PodDisruptionBudget);
    }

    /**
     * Audits the manifests' workloads and PodDisruptionBudgets, and the cluster's PodDisruptionBudgets that cover those
     * workloads.
     */
    public Findings ofManifests(Manifests manifests, Instant now) {
        Cluster live = placer.cluster();
        Cluster cluster = withObjectsOf(manifests, live, now);
        Catalog catalog = cluster.catalog();
        List<AuditedWorkload> sent = manifests.workloads().stream()
                .map(workload -> AuditedWorkload.of(workload, cluster))
                .toList();
        workloads(sent, cluster);

        Map<ObjectKey, PodDisruptionBudget> budgets = new TreeMap<>();
        SelectorIndex<PodDisruptionBudget> index =
                new SelectorIndex<>(catalog::disruptionBudgets, PodDisruptionBudget::pods);
        sent.stream()
                .flatMap(workload -> DisruptionBudgetCheck.covering(workload, index).stream())
                .forEach(budget -> budgets.put(budget.key(), budget));
        manifests.budgets().forEach(budget -> budgets.put(budget.key(), budget));
        Set<AuditedWorkload.Identity> replaced =
                sent.stream().map(AuditedWorkload::identity).collect(Collectors.toSet());
        Stream<Pod> podsInSameNamespaces = budgets.keySet().stream()
                .map(ObjectKey::namespace)
                .distinct()
                .flatMap(namespace -> live.pods().in(namespace));
        Stream<AuditedWorkload> staying = AuditedWorkload.runningIn(live, podsInSameNamespaces).stream()
                .filter(workload -> !replaced.contains(workload.identity()));
        List<AuditedWorkload> all = Stream.concat(sent.stream(), staying).toList();
        budgets(budgets.values().stream(), all, true);
        SelectorIndex<PodDisruptionBudget> sentBudgets = DisruptionBudgetCheck.indexOf(manifests.budgets());
        overlaps(
                all.stream()
                        .filter(workload -> replaced.contains(workload.identity())
                                || !DisruptionBudgetCheck.covering(workload, sentBudgets)
                                        .isEmpty())
                        .toList(),
                catalog);
        return result(Kind.Node, Kind.Service, Kind.LimitRange, Kind.PodDisruptionBudget);
    }

    private static Cluster withObjectsOf(Manifests manifests, Cluster live, Instant now) {
        Cluster cluster = live;
        for (Update object : manifests.objects()) {
            cluster = object.applyTo(cluster, now);
        }
        for (PodDisruptionBudget budget : manifests.budgets()) {
            cluster = cluster.with(Kind.PodDisruptionBudget, budget.key(), budget);
        }
        return cluster;
    }

    private void pools(Cluster cluster) {
        NodePool.allIn(cluster.catalog())
                .forEach(pool -> PoolLimitChecks.of(pool, cluster)
                        .ifPresent(violation -> report(
                                Finding.of(violation, Kind.NodePool.name(), ObjectKey.clusterScoped(pool.name()), 1),
                                pool.ignored().contains(violation.code().name()))));
        ClusterAutoscalerStatus.in(cluster.catalog()).stream()
                .flatMap(status -> status.groups().stream())
                .forEach(group -> PoolLimitChecks.of(group)
                        .ifPresent(violation ->
                                report(Finding.ofGroup(violation, "NodeGroup", group.shortName()), false)));
    }

    private void nodes(Cluster cluster, Function<Node, Events> events, Instant now) {
        Map<String, List<Violation>> drift =
                NodeGroupChecks.drift(cluster.nodes().values());
        Map<GroupKey, Map.Entry<Violation, List<String>>> groups = new LinkedHashMap<>();
        int withoutSettings = 0;
        for (NodeState state : cluster.nodeStates().toList()) {
            Node node = state.node();
            List<Violation> violations = new ArrayList<>(drift.getOrDefault(node.name(), List.of()));
            NodeGroupChecks.neverReported(node, policy.eviction().nodeStartupGracePeriod(), now)
                    .ifPresent(violations::add);
            new DeletingNodeCheck(state, cluster.catalog(), now)
                    .violation(events)
                    .ifPresent(violations::add);
            if (NodeGroupChecks.hasKubeletReported(node) && !node.isVirtual()) {
                KnownSettings known = placer.kubelets().settingsOf(state);
                withoutSettings += known.settings() == null ? 1 : 0;
                violations.addAll(new NodeChecks(
                                state,
                                Ledger.of(state, known, cluster.platform().provider()),
                                known.settings(),
                                cluster.platform())
                        .violations());
            }
            for (Violation violation : violations) {
                if (node.annotations().ignored().contains(violation.code().name())) {
                    ignored++;
                } else {
                    // The overcommit figures differ on every node, so the first node's message is used for its pool.
                    GroupKey key = new GroupKey(
                            PoolKey.of(node),
                            violation.code(),
                            violation.code() == FindingCode.MemoryOvercommit ? "" : violation.message());
                    groups.computeIfAbsent(key, first -> Map.entry(violation, new ArrayList<>()))
                            .getValue()
                            .add(node.name());
                }
            }
        }
        groups.values().forEach(group -> report(Finding.ofNodes(group.getKey(), group.getValue()), false));
        if (withoutSettings > 0) {
            unchecked.add(
                    "The kubelet's settings are unknown on %d of %s, so eviction thresholds, swap and shutdown settings are not checked there."
                            .formatted(
                                    withoutSettings,
                                    Plural.count(cluster.nodes().size(), "node")));
        }
    }

    private void workloads(List<AuditedWorkload> workloads, Cluster cluster) {
        EligibleNodes eligibleNodes = new EligibleNodes(cluster.nodes(), policy.ownTaintKey());
        SelectorIndex<Service> services = new SelectorIndex<>(cluster.catalog()::services, Service::pods);
        ShutdownChecks shutdowns = new ShutdownChecks(placer, cluster, eligibleNodes);
        for (AuditedWorkload workload : workloads) {
            placer.limits().check();
            Stream.of(
                            new ContainerChecks(workload, cluster.catalog(), services).violations().stream(),
                            shutdowns.ofWorkload(workload).stream(),
                            new SpreadChecks(workload, cluster, eligibleNodes, scaleUps).violations().stream())
                    .flatMap(Function.identity())
                    .forEach(violation -> report(
                            Finding.of(violation, workload.kind(), workload.key(), workload.replicas()),
                            workload.ignores(violation.code())));
        }
    }

    /** The other checks go by pods, and so miss a workload that has none. */
    private void refusals(Cluster cluster, BiFunction<Kind, ObjectKey, Events> events, Instant now) {
        new WorkloadInventory(cluster).from("").forEach(workload -> {
            placer.limits().check();
            Optional<Violation> byApiServer = new PodCreation(workload, cluster, placer.unknownKinds(), events)
                    .reportedRefusal()
                    .map(refusal -> new Violation(
                            FindingCode.PodsRefused, refusal.message(), refusal.fix(), refusal.references()));
            Stream.concat(byApiServer.stream(), KubeletRefusalCheck.of(workload, now).stream())
                    .forEach(violation -> report(
                            Finding.of(violation, workload.kind(), workload.key(), workload.desired()),
                            workload.controllers()
                                    .anyMatch(controller -> controller
                                            .object()
                                            .ignored()
                                            .contains(violation.code().name()))));
        });
    }

    /** {@code expectsPods} is for manifests, whose PodDisruptionBudget may select pods that do not exist yet. */
    private void budgets(Stream<PodDisruptionBudget> budgets, List<AuditedWorkload> workloads, boolean expectsPods) {
        List<PodDisruptionBudget> all = budgets.toList();
        SelectorIndex<PodDisruptionBudget> index = DisruptionBudgetCheck.indexOf(all);
        Map<ObjectKey, List<AuditedWorkload>> byBudget = new HashMap<>();
        for (AuditedWorkload workload : workloads) {
            placer.limits().check();
            DisruptionBudgetCheck.covering(workload, index)
                    .forEach(budget -> byBudget.computeIfAbsent(budget.key(), first -> new ArrayList<>())
                            .add(workload));
        }
        all.forEach(budget -> {
            placer.limits().check();
            DisruptionBudgetCheck check = new DisruptionBudgetCheck(budget);
            List<AuditedWorkload> covered = byBudget.getOrDefault(budget.key(), List.of());

            int replicas = (int) Math.min(
                    Integer.MAX_VALUE,
                    covered.stream().mapToLong(AuditedWorkload::replicas).sum());
            check.violation(expectsPods && covered.isEmpty() && check.blocksAnyNumber() ? 1 : replicas)
                    .ifPresent(violation -> report(
                            Finding.of(violation, Kind.PodDisruptionBudget.name(), budget.key(), replicas),
                            budget.ignored().contains(violation.code().name())
                                    || (!covered.isEmpty()
                                            && covered.stream()
                                                    .allMatch(workload -> workload.ignores(violation.code())))));
        });
    }

    private void overlaps(List<AuditedWorkload> workloads, Catalog catalog) {
        SelectorIndex<PodDisruptionBudget> index =
                new SelectorIndex<>(catalog::disruptionBudgets, PodDisruptionBudget::pods);
        for (AuditedWorkload workload : workloads) {
            placer.limits().check();
            List<PodDisruptionBudget> own = DisruptionBudgetCheck.covering(workload, index);

            DisruptionBudgetCheck.overlap(own)
                    .ifPresent(violation -> report(
                            Finding.of(violation, workload.kind(), workload.key(), workload.replicas()),
                            workload.ignores(violation.code())
                                    || own.stream()
                                            .anyMatch(budget -> budget.ignored()
                                                    .contains(violation.code().name()))));
        }
    }

    private void report(Finding finding, boolean silenced) {
        if (silenced || policy.ignored().contains(finding.code())) {
            ignored++;
        } else {
            findings.add(finding);
        }
    }

    private Findings result(Kind... needed) {
        Stream.of(needed)
                .filter(placer.unknownKinds()::contains)
                .forEach(kind -> unchecked.add("The cluster's " + kind.name() + " objects are unknown."));
        Map<String, Finding> sorted = new TreeMap<>();
        findings.forEach(finding -> sorted.put(finding.position(), finding));
        return new Findings(List.copyOf(sorted.values()), ignored, unchecked);
    }
}
