package io.plimsoll.engine.workloads;

import io.plimsoll.engine.admission.Admission;
import io.plimsoll.engine.scheduler.RequestLimits;
import io.plimsoll.engine.scheduler.TooLargeException;
import io.plimsoll.model.Note;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.workload.Workload;
import io.plimsoll.model.workload.WorkloadKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Places the pods of one release: the hooks that run first, then its workloads, and then the hooks that run last. */
final class ReleasePlacer {
    /** One workload's outcome, with the states before and after the step of the deploy that placed it. */
    private record Placed(
            DesiredWorkload desired,
            ReplicaResults results,
            @Nullable Rollout rollout,
            PlacementState start,
            PlacementState end) {}

    private final Placer placer;
    private final Release release;
    private final Placer.Options options;
    private final LateObjects late;

    /** By {@link Workload#subject()}. A hook that runs twice keeps its first failure. */
    private final Map<String, Placed> outcomes = new HashMap<>();

    private long replicas;
    private long daemonSetPods;

    ReleasePlacer(Placer placer, Release release, Placer.Options options) {
        this.placer = placer;
        this.release = release;
        this.options = options;
        late = new LateObjects(release, placer);
    }

    AppliedManifests place(List<String> clusterWarnings) {
        List<Workload> workloads = release.workloads();
        PlacementState start = PlacementState.of(placer, release.objects(), options.preemptsPlaceholders());
        if (workloads.stream().anyMatch(release::runsBefore)) {
            PlacementState beforeTheRest =
                    PlacementState.of(placer, release.objectsBeforeTheRest(), options.preemptsPlaceholders());
            placeHooks(beforeTheRest, release::runsBefore);
        }
        PlacementState end = placeTogether(
                start, workloads.stream().filter(release::runsWithTheRest).toList());
        placeHooks(end, release::runsAfter);

        List<WorkloadPlacement> placements = new ArrayList<>();
        Map<String, List<Pod>> unplaced = new LinkedHashMap<>();
        List<String> warnings = new ArrayList<>(clusterWarnings);
        warnings.addAll(start.claims().refusals());
        for (Workload workload : workloads) {
            placer.limits().check();
            Placed placed = Objects.requireNonNull(outcomes.get(workload.subject()));
            WorkloadPlacement placement = describe(placed);
            placements.add(placement);
            unplaced(placed)
                    .forEach(pod -> unplaced.computeIfAbsent(placement.subject(), first -> new ArrayList<>())
                            .add(pod));
            Rollout rollout = placed.rollout();
            if (rollout != null && !rollout.completes() && placed.results().failure() == null) {
                warnings.add("The " + workload.manifest()
                        + " would fit once it is updated, but its rollout would stall. " + rollout.message());
            }
        }
        return new AppliedManifests(
                placements, otherWorkloads(), warnings, end.scheduling().cluster(), unplaced);
    }

    /** Hooks run to their end one after another, so each is placed alone, and leaves nothing behind. */
    private void placeHooks(PlacementState state, Predicate<Workload> runsNow) {
        release.workloads().stream().filter(runsNow).forEach(hook -> placeTogether(state, List.of(hook)));
    }

    /** Returns the state afterwards. {@code start} is not changed. */
    private PlacementState placeTogether(PlacementState start, List<Workload> workloads) {
        List<DesiredWorkload> ordered = desiredWorkloads(workloads, start).stream()
                .sorted(DesiredWorkload.SCHEDULING_ORDER)
                .toList();
        Map<String, Rollout> rollouts = simulateRollouts(start, ordered);
        PlacementState end = start.fork();
        Map<String, ReplicaResults> resultsByWorkload = PodReplacement.ofAll(end, ordered, options.explain());
        for (DesiredWorkload desired : ordered) {
            Workload workload = desired.workload();
            ReplicaResults results = Objects.requireNonNull(resultsByWorkload.get(workload.subject()));
            boolean isUpdate = desired.hasPods()
                    && (workload.kind().isLongRunning()
                            || !workload.manifest().delivery().alwaysCreated());
            Rollout rollout = isUpdate
                    ? rollouts.getOrDefault(
                            workload.subject(), Rollout.withoutSurge(desired, results.failure() == null))
                    : null;
            outcomes.merge(
                    workload.subject(),
                    new Placed(desired, results, rollout, start, end),
                    (first, second) -> first.results().failure() != null ? first : second);
        }
        return end;
    }

    private WorkloadPlacement describe(Placed placed) {
        DesiredWorkload desired = placed.desired();
        ReplicaResults results = placed.results();
        MaxReplicas max = options.maxReplicas() ? MaxReplicas.of(placed.end(), desired, results) : null;
        UncheckedConstraints unchecked = new UncheckedConstraints(placed.end().scheduling());
        // A suspended CronJob, or a workload that keeps all its pods, depends on nothing that is unknown.
        if (desired.createsPods() || options.maxReplicas()) {
            Pod first = desired.podFactory().pod(0);
            unchecked
                    .ofSpec(first, placer.profiles())
                    .ofNodes(first, results, placer.numa())
                    .ofKubelets(placed.end().kubelets().uncheckedFor(desired.workload()))
                    .ofNewPods(desired, results, placed.start().admission().unchecked(desired.workload()));
        }
        return WorkloadPlacement.of(
                desired,
                PlacementAdvice.improve(placed.end(), desired, results),
                StartFailures.of(placed.start(), desired, results, late),
                unchecked.ofWorkload(desired, results),
                placed.rollout(),
                max);
    }

    private static Stream<Pod> unplaced(Placed placed) {
        DesiredWorkload desired = placed.desired();
        Rollout rollout = placed.rollout();
        IntStream surge = rollout == null || rollout.surgeFits()
                ? IntStream.empty()
                : IntStream.range(0, Math.min(desired.count(), desired.maxSurge()));
        return Stream.concat(placed.results().waiting().stream(), surge.mapToObj(extra -> desired.count() + extra))
                .map(desired.podFactory()::pod);
    }

    private List<Note> otherWorkloads() {
        return release.manifests().otherWorkloads().stream()
                .filter(release::isApplied)
                .map(manifest -> new Note(
                        "%s: the %s makes pods, but Plimsoll cannot tell which, so it has not placed them."
                                .formatted(manifest.kind(), manifest),
                        manifest.location()))
                .toList();
    }

    private List<DesiredWorkload> desiredWorkloads(List<Workload> workloads, PlacementState state) {
        List<DesiredWorkload> desiredWorkloads = new ArrayList<>();
        Admission admission = state.admission();
        for (Workload workload : workloads) {
            placer.limits().check();
            RequestLimits.checkSize(workload.template());
            DesiredWorkload desired = DesiredWorkload.of(workload, admission, state.scheduling(), late);
            RequestLimits.checkSize(desired.podFactory().pod(0));
            desiredWorkloads.add(desired);
            int count = outcomes.containsKey(workload.subject()) ? 0 : desired.count();
            if (workload.kind() == WorkloadKind.DaemonSet) {
                daemonSetPods = withinLimit(daemonSetPods + count, Placer.MAX_DAEMON_SET_PODS, "DaemonSet pods");
            } else {
                replicas = withinLimit(replicas + count, Placer.MAX_REPLICAS, "replicas");
            }
        }
        placer.limits().reserveMemoryFor(replicas + daemonSetPods);
        return desiredWorkloads;
    }

    private static long withinLimit(long count, int limit, String what) {
        if (count > limit) {
            throw new TooLargeException("the manifests ask for at least " + count + " " + what
                    + ", and the limit for one request is " + limit);
        }
        return count;
    }

    /**
     * Simulates the rollouts in which new pods run beside old ones. The other workloads are placed first, because their
     * pods do not wait for a rollout.
     */
    private static Map<String, Rollout> simulateRollouts(PlacementState start, List<DesiredWorkload> desiredWorkloads) {
        Map<String, Rollout> rollouts = new HashMap<>();
        if (desiredWorkloads.stream().anyMatch(DesiredWorkload::overlapsItsOldPods)) {
            PlacementState state = start.fork();
            PodReplacement.ofAll(
                    state,
                    desiredWorkloads.stream()
                            .filter(desired -> !desired.overlapsItsOldPods())
                            .toList(),
                    false);
            desiredWorkloads.stream()
                    .filter(DesiredWorkload::overlapsItsOldPods)
                    .forEach(desired -> rollouts.put(desired.workload().subject(), Rollout.simulate(state, desired)));
        }
        return rollouts;
    }
}
