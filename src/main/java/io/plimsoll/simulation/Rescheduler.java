package io.plimsoll.simulation;

import static io.plimsoll.quantity.ResourceNames.CPU;

import io.plimsoll.model.Cluster;
import io.plimsoll.model.Constraints;
import io.plimsoll.model.Footprint;
import io.plimsoll.model.Node;
import io.plimsoll.model.Pod;
import io.plimsoll.placement.Placer;
import io.plimsoll.scheduling.Cycle;
import io.plimsoll.scheduling.TooLargeException;
import io.plimsoll.scheduling.board.Board;
import io.plimsoll.scheduling.board.Host;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds pods a node one after another, as the scheduler would, and then as an autoscaler would. */
final class Rescheduler {

    /** All that a pod's verdict depends on. */
    private record Shape(
            String namespace,
            Map<String, String> labels,
            Footprint footprint,
            Constraints constraints,
            Pod.@Nullable Owner owner) {

        static Shape of(Pod pod) {
            return new Shape(pod.key().namespace(), pod.labels(), pod.footprint(), pod.constraints(), pod.owner());
        }
    }

    private final Placer placer;
    private final Shipyard shipyard;
    private final List<Node> shapes;
    private final Map<String, Integer> grown = new TreeMap<>();
    private final Set<Shape> turnedAway = new HashSet<>();
    private final Set<Shape> cannotPreempt = new HashSet<>();
    private final Set<Shape> fitsNoShape = new HashSet<>();
    private final Map<Shape, String> refusals = new HashMap<>();

    private Board board;
    private Map<Shape, Cycle> lastCycle = Map.of();

    /** The shapes are those by which pools may grow. */
    Rescheduler(Placer placer, Shipyard shipyard, List<Node> shapes) {
        this.placer = placer;
        this.shipyard = shipyard;
        this.shapes = shapes;
        board = new Board(placer.cluster(), placer.unknownKinds());
    }

    Board board() {
        return board;
    }

    /** How many nodes were added, by pattern. */
    Map<String, Integer> grown() {
        return grown;
    }

    /** On a node that has room. */
    Optional<String> place(Pod pod) {
        placer.budget().check();
        Shape shape = Shape.of(pod);
        if (turnedAway.contains(shape) && pod.status().nominatedNodeName() == null) {
            return Optional.empty();
        }
        Cycle cycle = cycleFor(pod);
        Optional<Host> host = cycle.choose();
        host.ifPresentOrElse(cycle::place, () -> turnedAway.add(shape));
        return host.map(Host::name);
    }

    /** Removes the pods that the scheduler would preempt for it, and returns them. */
    List<Pod> preemptFor(Pod pod) {
        if (cannotPreempt.contains(Shape.of(pod))) {
            return List.of();
        }
        if (board.cluster().pods().values().stream().noneMatch(other -> other.priority() < pod.priority())) {
            cannotPreempt.add(Shape.of(pod));
            return List.of();
        }
        Cycle cycle = cycleFor(pod);
        List<Pod> victims = cycle.preemption(cycle.rejection()).stream()
                .flatMap(preemption -> board.cluster()
                        .occupancyOf(preemption.node())
                        .unfinished()
                        .filter(other ->
                                preemption.victims().contains(other.key().toString())))
                .toList();
        victims.forEach(this::remove);
        if (victims.isEmpty()) {
            cannotPreempt.add(Shape.of(pod));
        }
        return victims;
    }

    /** Adds the smallest node that takes it, in the zone that has grown least, and puts it there. */
    Optional<String> growFor(Pod pod) {
        if (shapes.isEmpty() || fitsNoShape.contains(Shape.of(pod))) {
            return Optional.empty();
        }
        if (grown.values().stream().mapToInt(Integer::intValue).sum() >= Shipyard.MAX_GROWTH) {
            throw new TooLargeException("the pools would have to grow by more than " + Shipyard.MAX_GROWTH + " nodes");
        }
        List<Node> fitting = shapesThatTake(pod);
        Optional<Node> chosen = fitting.stream()
                .filter(shape -> shape.pool().equals(fitting.get(0).pool())
                        && shape.instanceType().equals(fitting.get(0).instanceType())
                        && shape.capacity().get(CPU)
                                == fitting.get(0).capacity().get(CPU))
                .min(Comparator.comparingInt(shape -> grown.getOrDefault(shape.name(), 0)));
        if (chosen.isEmpty()) {
            fitsNoShape.add(Shape.of(pod));
            return Optional.empty();
        }
        grown.merge(chosen.get().name(), 1, Integer::sum);
        board = new Board(shipyard.launch(chosen.get().name(), board.cluster()), placer.unknownKinds());
        lastCycle = Map.of();
        turnedAway.clear();
        return place(pod);
    }

    void remove(Pod pod) {
        lastCycle.values().forEach(cycle -> cycle.discount(pod));
        board.remove(pod.key());
        turnedAway.clear();
    }

    /** A pod that was turned away may fit once others have been placed. */
    void beginRound() {
        List.of(turnedAway, cannotPreempt, fitsNoShape).forEach(Set::clear);
    }

    /** The scheduler's sentence, for when nothing more will change. */
    String refusalOf(Pod pod) {
        return refusals.computeIfAbsent(
                Shape.of(pod), shape -> cycleFor(pod).rejection().message());
    }

    private List<Node> shapesThatTake(Pod pod) {
        Cluster trial = board.cluster();
        Map<String, Node> byTrialName = new LinkedHashMap<>();
        for (Node shape : shapes) {
            byTrialName.put(shipyard.nextLike(shape.name(), trial), shape);
            trial = shipyard.trial(shape.name(), trial);
        }
        byTrialName
                .keySet()
                .retainAll(cycleOn(new Board(trial, placer.unknownKinds()), pod).feasible().stream()
                        .map(Host::name)
                        .collect(Collectors.toSet()));
        return List.copyOf(byTrialName.values());
    }

    /** Only the last cycle has seen every change to the board. */
    private Cycle cycleFor(Pod pod) {
        Shape shape = Shape.of(pod);
        Cycle cycle = lastCycle.get(shape);
        if (cycle == null) {
            cycle = cycleOn(board, pod);
            lastCycle = Map.of(shape, cycle);
        }
        cycle.turnTo(pod);
        return cycle;
    }

    private Cycle cycleOn(Board on, Pod pod) {
        return new Cycle(
                on, pod, on.catalog().siblingsOf(pod), placer.profiles().of(pod), placer.budget());
    }
}
