package io.plimsoll.engine.kubelet.topology;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.quantity.Resources;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Every state in which one kubelet's resource managers may be, as a request adds and removes pods. A verdict is given
 * only if all of them agree on it.
 *
 * @param states empty once there are too many to follow
 * @param real the pods that really run there, and have not been removed
 * @param simulated the pods that the request has placed there
 * @param doubt what to tell if the states disagree
 */
record PossibleStates(
        Machine machine,
        List<Allocations> states,
        Map<ObjectKey, ExclusiveRequests> real,
        Map<ObjectKey, ExclusiveRequests> simulated,
        Doubt doubt)
        implements Catalog.Entry {
    private static final int MAX_STATES = 128;

    static PossibleStates of(Machine machine, ZoneAmounts free, Stream<Pod> running, List<CoreLayout> layouts) {
        Map<ObjectKey, ExclusiveRequests> real = requestsOf(machine, running);
        RunningPods pods = RunningPods.of(machine, real.values());
        Resources uncounted = pods.uncountedIn(free);
        // What is uncounted may lie in any zone, so the truth is between these two.
        ZoneAmounts atLeast = free.minus(new ZoneAmounts(Collections.nCopies(machine.size(), uncounted)));
        List<Allocations> states = Stream.of(free, atLeast)
                .distinct()
                .flatMap(amounts -> layouts.stream().map(cores -> new Allocations(amounts, Set.of(), Map.of(), cores)))
                .flatMap(state -> pods.withMemoryGroups(state).stream())
                .toList();
        Doubt doubt = atLeast.equals(free) ? Doubt.POD_ZONES : Doubt.BEHIND;
        return new PossibleStates(machine, limited(states.stream()), real, Map.of(), doubt);
    }

    /** Follows the pods that were removed or added without asking the kubelet, such as a new node's DaemonSet pods. */
    PossibleStates withPods(Stream<Pod> pods) {
        Map<ObjectKey, ExclusiveRequests> now = requestsOf(machine, pods);
        PossibleStates next = this;
        for (ObjectKey gone : missing(simulated, now)) {
            next = next.withoutSimulated(gone);
        }
        List<ObjectKey> stopped = missing(real, now);
        next = stopped.isEmpty() ? next : next.withoutReal(stopped);
        for (Map.Entry<ObjectKey, ExclusiveRequests> pod : now.entrySet()) {
            if (!next.real.containsKey(pod.getKey()) && !next.simulated.containsKey(pod.getKey())) {
                next = next.admit(pod.getKey(), pod.getValue()).next();
            }
        }
        return next;
    }

    record Outcome(NumaVerdict verdict, PossibleStates next) {}

    Outcome admit(ObjectKey pod, ExclusiveRequests requests) {
        List<TopologyManager.Result> results = states.stream()
                .map(state -> new TopologyManager(machine, state).admit(pod, requests))
                .toList();
        Map<ObjectKey, ExclusiveRequests> more = new HashMap<>(simulated);
        more.put(pod, requests);
        return new Outcome(
                verdictOf(results),
                new PossibleStates(
                        machine, limited(results.stream().map(TopologyManager.Result::state)), real, more, doubt));
    }

    private NumaVerdict verdictOf(List<TopologyManager.Result> results) {
        List<KubeletRefusal> refusals = results.stream()
                .flatMap(result -> Stream.ofNullable(result.refusal()))
                .toList();
        if (!results.isEmpty() && refusals.isEmpty()) {
            return NumaVerdict.ADMITTED;
        }
        if (!results.isEmpty() && refusals.size() == results.size()) {
            return NumaVerdict.refused(refusals.get(0));
        }
        boolean isAboutCores = !results.isEmpty()
                && results.stream()
                        .collect(Collectors.groupingBy(
                                result -> result.state().cores(),
                                Collectors.mapping(result -> result.refusal() == null, Collectors.toSet())))
                        .values()
                        .stream()
                        .allMatch(verdicts -> verdicts.size() == 1);
        return NumaVerdict.unknown(isAboutCores ? Doubt.CORES : doubt);
    }

    private PossibleStates withoutSimulated(ObjectKey pod) {
        Map<ObjectKey, ExclusiveRequests> rest = new HashMap<>(simulated);
        rest.remove(pod);
        return new PossibleStates(
                machine,
                limited(states.stream().map(state -> state.withoutSimulated(pod, machine))),
                real,
                rest,
                doubt);
    }

    private PossibleStates withoutReal(List<ObjectKey> stopped) {
        Map<ObjectKey, ExclusiveRequests> rest = new TreeMap<>(real);
        if (stopped.size() == real.size()) {
            Stream<Allocations> freed = states.stream()
                    .map(state -> state.withFree(state.free().plus(state.heldByRealPods(machine)), machine));
            return new PossibleStates(machine, limited(freed), Map.of(), simulated, doubt);
        }
        List<Resources> leaving = new ArrayList<>();
        stopped.forEach(
                pod -> leaving.addAll(Objects.requireNonNull(rest.remove(pod)).held()));
        List<Allocations> after = states;
        while (!leaving.isEmpty()) {
            Resources portion = leaving.remove(leaving.size() - 1);
            RunningPods others = new RunningPods(
                    machine,
                    Stream.concat(RunningPods.of(machine, rest.values()).held().stream(), leaving.stream())
                            .toList());
            after = others.isInOneZone(portion)
                    ? limited(after.stream().flatMap(state -> others.afterFreeing(portion, state).stream()))
                    : List.of();
        }
        return new PossibleStates(machine, after, rest, simulated, doubt);
    }

    private static List<Allocations> limited(Stream<Allocations> states) {
        List<Allocations> distinct = states.distinct().limit(MAX_STATES + 1).toList();
        return distinct.size() > MAX_STATES ? List.of() : distinct;
    }

    private static List<ObjectKey> missing(
            Map<ObjectKey, ExclusiveRequests> known, Map<ObjectKey, ExclusiveRequests> now) {
        return known.entrySet().stream()
                .filter(pod -> !pod.getValue().equals(now.get(pod.getKey())))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static Map<ObjectKey, ExclusiveRequests> requestsOf(Machine machine, Stream<Pod> pods) {
        Map<ObjectKey, ExclusiveRequests> requests = new TreeMap<>();
        pods.filter(ExclusiveRequests::arePossibleFor).forEach(pod -> requests.put(pod.key(), machine.requestsOf(pod)));
        requests.values().removeIf(ExclusiveRequests::isEmpty);
        return requests;
    }
}
