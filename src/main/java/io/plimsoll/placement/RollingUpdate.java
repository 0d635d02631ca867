package io.plimsoll.placement;

import io.plimsoll.model.Pod;
import io.plimsoll.model.WorkloadKind;
import io.plimsoll.scheduling.board.Host;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Plays an update in which new pods start beside the old ones. Each new pod is taken to become ready. */
final class RollingUpdate {
    private static final String ROOMY = "The surge has room.";
    private static final Comparator<Pod> FIRST_TO_GO = Comparator.comparing((Pod pod) -> pod.nodeName() != null)
            .thenComparing(pod -> pod.status().ready())
            .thenComparing(pod -> Objects.requireNonNullElse(pod.createdAt(), Instant.MIN), Comparator.reverseOrder());

    private final Plan plan;
    private final Run run;
    private final Deque<Pod> old = new ArrayDeque<>();
    private int placed;

    private RollingUpdate(Stage stage, Plan plan) {
        this.plan = plan;
        run = new Run(stage, plan);
        plan.oldPods().stream().sorted(FIRST_TO_GO).forEach(pod -> {
            if (pod.deletedAt() == null) {
                old.add(pod);
            } else {
                run.remove(pod);
            }
        });
    }

    /** The stage still has the old pods, and is left as the update leaves the cluster. */
    static Rollout play(Stage stage, Plan plan) {
        RollingUpdate update = new RollingUpdate(stage, plan);
        return plan.workload().kind() == WorkloadKind.DaemonSet ? update.nodeByNode() : update.inWaves();
    }

    private Rollout inWaves() {
        while (old.size() > plan.count()) {
            run.remove(old.remove());
        }
        String shortage = startNew() ? null : run.obstacle(placed).message();
        while (stopOld()) {
            startNew();
        }
        if (placed < plan.count()) {
            return Rollout.of(
                    plan,
                    shortage == null,
                    false,
                    "It stalls at %d of %d new pods: %s"
                            .formatted(
                                    placed, plan.count(), run.obstacle(placed).message()));
        }
        return Rollout.of(
                plan,
                shortage == null,
                true,
                shortage == null ? ROOMY : "The surge has to wait for old pods to stop: " + shortage);
    }

    /** Returns whether all that the surge allows found a place. */
    private boolean startNew() {
        while (placed < plan.count() && placed + old.size() - plan.count() < Rollout.maxSurge(plan)) {
            if (run.place(placed).isEmpty()) {
                return false;
            }
            placed++;
        }
        return true;
    }

    /** Returns whether any could be spared. The unready go first, so the count is that of the available ones by then. */
    private boolean stopOld() {
        int before = old.size();
        while (!old.isEmpty() && old.size() + placed > plan.count() - Rollout.maxUnavailable(plan)) {
            run.remove(old.remove());
        }
        return old.size() < before;
    }

    /** A ready daemon stays until its successor runs on the same node. */
    private Rollout nodeByNode() {
        Map<String, List<Pod>> byNode =
                old.stream().collect(Collectors.groupingBy(pod -> Objects.toString(pod.nodeName(), "")));
        for (Host host : plan.replicas().daemonHosts()) {
            List<Pod> here = byNode.getOrDefault(host.name(), List.of());
            if (run.place(placed).isEmpty()) {
                return Rollout.of(
                        plan,
                        false,
                        false,
                        "It stalls on " + host.name() + ": "
                                + run.obstacle(placed).message());
            }
            here.forEach(run::remove);
            placed++;
        }
        return Rollout.of(plan, true, true, ROOMY);
    }
}
