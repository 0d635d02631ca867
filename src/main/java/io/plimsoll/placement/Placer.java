package io.plimsoll.placement;

import io.plimsoll.admission.Admission;
import io.plimsoll.admission.Quotas;
import io.plimsoll.model.Claim;
import io.plimsoll.model.Cluster;
import io.plimsoll.model.Kind;
import io.plimsoll.model.KubeletDeclarations;
import io.plimsoll.model.Manifests;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Pod;
import io.plimsoll.model.SchedulerProfiles;
import io.plimsoll.model.Update;
import io.plimsoll.model.Workload;
import io.plimsoll.model.WorkloadKind;
import io.plimsoll.scheduling.Budget;
import io.plimsoll.scheduling.Cycle;
import io.plimsoll.scheduling.board.Board;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Answers whether manifests, or a Pending pod, fit in a cluster.
 *
 * @param unknownKinds of which the cluster holds nothing, although there may be some
 */
public record Placer(
        Cluster cluster,
        Set<Kind> unknownKinds,
        SchedulerProfiles profiles,
        KubeletDeclarations kubelets,
        Budget budget) {
    static final int MAX_REPLICAS = 20_000;
    /** Each is held until the answer is written. */
    private static final int MAX_VERDICTS = 50_000;

    /** An update comes before a new workload of its priority, as its pods already hold their room. */
    private static final Comparator<Plan> SCHEDULING_ORDER = Comparator.comparingInt(Plan::priority)
            .reversed()
            .thenComparing(plan -> plan.oldPods().isEmpty());

    public record Options(boolean explain, boolean maxReplicas) {}

    public Placements place(Manifests manifests, Options options, List<String> warnings) {
        Stage start = stageWith(manifests.objects());
        Admission admission = new Admission(start.board().catalog(), start.board()::knows);
        List<Plan> plans = new ArrayList<>();
        for (Workload workload : manifests.workloads()) {
            budget.check();
            plans.add(Plan.of(workload, admission, start.board()));
        }
        checkLimits(plans, options);
        List<Plan> ordered = plans.stream().sorted(SCHEDULING_ORDER).toList();
        Map<Workload, Rollout> surges = surges(start, ordered);
        Map<Workload, Outcome> outcomes = replace(start, ordered, options.explain());

        List<WorkloadPlacement> workloads = new ArrayList<>();
        for (Plan plan : plans) {
            Outcome outcome = Objects.requireNonNull(outcomes.get(plan.workload()));
            Pod first = plan.replicas().pod(0);
            Caveats caveats = new Caveats(start.board())
                    .ofSpec(first, profiles)
                    .ofNodes(first, outcome, kubelets)
                    .ofWorkload(plan, outcome, admission.unchecked(plan.workload()));
            Rollout rollout = plan.oldPods().isEmpty()
                    ? null
                    : surges.getOrDefault(plan.workload(), Rollout.withoutSurge(plan, outcome.obstacle() == null));
            workloads.add(WorkloadPlacement.of(
                    plan, outcome, caveats, rollout, options.maxReplicas() ? Ceiling.of(start, plan, outcome) : null));
        }
        return new Placements(
                workloads.stream().allMatch(WorkloadPlacement::fits), workloads, manifests.skipped(), warnings);
    }

    /** For a pod that is stored, and so already admitted, but not bound. */
    public WorkloadPlacement place(Pod pending) {
        Board board = new Board(cluster, unknownKinds);
        Cycle cycle = new Cycle(board, pending, cluster.catalog().siblingsOf(pending), profiles.of(pending), budget);
        SortedMap<String, Integer> byNode = new TreeMap<>();
        cycle.choose().ifPresent(host -> byNode.put(host.name(), 1));
        Outcome outcome = new Outcome(byNode, byNode.isEmpty() ? Obstacle.in(cycle) : null, cycle.verdicts());
        return WorkloadPlacement.of(
                pending, outcome, new Caveats(board).ofSpec(pending, profiles).ofNodes(pending, outcome, kubelets));
    }

    public Stream<QueuedPod> queue() {
        return new Queue(new Board(cluster, unknownKinds), profiles, budget).pods();
    }

    /** Applying a claim or a volume again leaves it bound as it is. */
    private Stage stageWith(List<Update> objects) {
        Cluster applied = cluster;
        Set<ObjectKey> newClaims = new LinkedHashSet<>();
        for (Update object : objects) {
            boolean isClaim = object.kind() == Kind.PersistentVolumeClaim;
            if ((isClaim || object.kind() == Kind.PersistentVolume)
                    && cluster.catalog().of(object.kind()).containsKey(object.key())) {
                continue;
            }
            applied = object.applyTo(applied, Instant.EPOCH);
            if (isClaim) {
                newClaims.add(object.key());
            }
        }
        Board board = new Board(applied, unknownKinds);
        for (ObjectKey key : newClaims) {
            budget.check();
            Claim claim = board.catalog().claim(key).orElseThrow();
            NewClaims.create(board, key, claim.request(), claim.volumeName());
        }
        return new Stage(board, new Quotas(board.cluster()), profiles, budget);
    }

    /** A DaemonSet's pods are not counted: each has only one node to look at. */
    private void checkLimits(List<Plan> plans, Options options) {
        long replicas = plans.stream()
                .filter(plan -> plan.workload().kind() != WorkloadKind.DaemonSet)
                .mapToLong(Plan::count)
                .sum();
        if (replicas > MAX_REPLICAS) {
            throw new TooLargeException(
                    "the manifests ask for " + replicas + " replicas, and one request may have " + MAX_REPLICAS);
        }
        long verdicts = (long) plans.size() * cluster.nodes().size();
        if (options.explain() && verdicts > MAX_VERDICTS) {
            throw new TooLargeException("explain would give " + verdicts + " node verdicts, and one request may have "
                    + MAX_VERDICTS + ": send fewer workloads");
        }
    }

    /** The end state: every old pod is gone, and every new one is placed. */
    private static Map<Workload, Outcome> replace(Stage stage, List<Plan> plans, boolean explain) {
        plans.forEach(plan -> plan.oldPods().forEach(stage::remove));
        Map<Workload, Outcome> outcomes = new HashMap<>();
        plans.forEach(plan -> outcomes.put(plan.workload(), Outcome.of(stage, plan, explain)));
        return outcomes;
    }

    /** The way there: a surge has to find room beside its old pods, and beside the workloads that wait for none. */
    private static Map<Workload, Rollout> surges(Stage start, List<Plan> plans) {
        Map<Workload, Rollout> rollouts = new HashMap<>();
        if (plans.stream().anyMatch(Plan::surges)) {
            Stage stage = start.fork();
            replace(stage, plans.stream().filter(plan -> !plan.surges()).toList(), false);
            plans.stream()
                    .filter(Plan::surges)
                    .forEach(plan -> rollouts.put(plan.workload(), RollingUpdate.play(stage, plan)));
        }
        return rollouts;
    }
}
