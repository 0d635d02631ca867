package io.plimsoll.placement;

import io.plimsoll.model.Constraints;
import io.plimsoll.model.Footprint;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.Pod;
import io.plimsoll.model.SchedulerProfiles;
import io.plimsoll.placement.QueuedPod.State;
import io.plimsoll.scheduling.Budget;
import io.plimsoll.scheduling.Cycle;
import io.plimsoll.scheduling.TooLargeException;
import io.plimsoll.scheduling.board.Board;
import io.plimsoll.scheduling.board.Host;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Goes through the Pending pods in the scheduler's order. One that can be placed takes its room from those after it. */
final class Queue {
    /** All that a pod's verdict depends on. */
    private record Shape(
            String namespace,
            Map<String, String> labels,
            Footprint footprint,
            Constraints constraints,
            List<ObjectKey> claims,
            Pod.@Nullable Owner owner) {
        static Shape of(Pod pod) {
            return new Shape(
                    pod.key().namespace(), pod.labels(), pod.footprint(), pod.constraints(), pod.claims(), pod.owner());
        }
    }

    private record Finding(
            State state, String reason, @Nullable String node) {}

    private final Board board;
    private final SchedulerProfiles profiles;
    private final Budget budget;
    private final Map<Shape, Finding> turnedAway = new HashMap<>();
    private Map<Shape, Cycle> lastCycle = Map.of();

    Queue(Board board, SchedulerProfiles profiles, Budget budget) {
        this.board = board;
        this.profiles = profiles;
        this.budget = budget;
    }

    /** Each pod is judged as the stream reaches it, so a first page is quick. */
    Stream<QueuedPod> pods() {
        SortedMap<String, Pod> waiting = new TreeMap<>();
        board.cluster().podIndex().unbound().values().stream()
                .filter(pod -> pod.deletedAt() == null)
                .forEach(pod -> waiting.put(QueuedPod.position(pod.priority(), pod.createdAt(), pod.key()), pod));
        return waiting.values().stream().map(this::judge);
    }

    private QueuedPod judge(Pod pod) {
        Finding finding;
        try {
            finding = find(pod);
        } catch (TooLargeException tooLarge) {
            finding = new Finding(State.Unknown, "It is not evaluated: " + tooLarge.getMessage() + ".", null);
        } catch (Budget.OutOfTimeException late) {
            finding = new Finding(State.Unknown, "The time budget ran out before its turn.", null);
        }
        Pod.Unscheduled told = pod.status().unscheduled();
        return new QueuedPod(
                pod.key().namespace(),
                pod.key().name(),
                pod.priority(),
                pod.createdAt(),
                finding.state(),
                finding.reason(),
                told == null || told.since() == null ? pod.createdAt() : told.since(),
                finding.node(),
                told == null || told.message().isEmpty() ? null : told.message(),
                new Caveats(board).ofSpec(pod, profiles).unchecked());
    }

    private Finding find(Pod pod) {
        Constraints constraints = pod.constraints();
        if (!constraints.gates().isEmpty()) {
            return new Finding(
                    State.Gated,
                    "It waits for the scheduling gates " + String.join(", ", constraints.gates()) + ".",
                    null);
        }
        if (!profiles.serves(pod)) {
            return new Finding(State.Unknown, "It waits for the scheduler " + constraints.schedulerName() + ".", null);
        }
        Shape shape = Shape.of(pod);
        String nominated = pod.status().nominatedNodeName();
        Finding known = turnedAway.get(shape);
        if (known != null && nominated == null) {
            return known;
        }
        Cycle cycle = cycleFor(shape, pod);
        Optional<Host> host = cycle.choose();
        if (host.isPresent()) {
            cycle.place(host.get());
            turnedAway.clear();
            return new Finding(
                    State.Placeable,
                    "It fits now, and waits only for its turn or its backoff.",
                    host.get().name());
        }
        if (nominated != null) {
            return new Finding(
                    State.Nominated,
                    "It waits for the pods that it preempted on " + nominated + " to stop.",
                    nominated);
        }
        return turnedAway.computeIfAbsent(
                shape,
                first -> new Finding(State.Unschedulable, cycle.rejection().message(), null));
    }

    /** Only the last cycle has seen every change to the board. */
    private Cycle cycleFor(Shape shape, Pod pod) {
        Cycle cycle = lastCycle.get(shape);
        if (cycle == null) {
            cycle = new Cycle(board, pod, board.catalog().siblingsOf(pod), profiles.of(pod), budget);
            lastCycle = Map.of(shape, cycle);
        }
        cycle.turnTo(pod);
        return cycle;
    }
}
