package io.plimsoll.scheduling.filter;

import io.plimsoll.model.Constraints;
import io.plimsoll.model.Constraints.Spread;
import io.plimsoll.model.Pod;
import io.plimsoll.model.SchedulerProfile;
import io.plimsoll.model.Taint.Effect;
import io.plimsoll.scheduling.board.Board;
import io.plimsoll.scheduling.board.Counter;
import io.plimsoll.scheduling.board.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every filter, in the scheduler's order, for the replicas of one workload. They may differ in their claims and in the
 * node that their affinity names, so only that much is worked out for each.
 *
 * <p>A pod with {@code nodeName} never meets the scheduler. It gets only the checks that its kubelet makes.
 */
public final class Filters implements Counter {
    private final Board board;
    /** Those that no other pod has a bearing on. */
    private final List<Filter> fixed = new ArrayList<>();

    private final boolean[] passesFixed;
    private final List<Filter> beforeVolumes;
    private final List<Filter> afterVolumes;
    private Replica replica;

    private record Replica(
            Pod pod,
            List<Filter> moving,
            VolumeBinding volumes,
            List<Host> candidates,
            @Nullable Objection unnamed) {}

    public Filters(Board board, Pod template, List<Spread> spread, SchedulerProfile profile) {
        this.board = board;
        Constraints constraints = template.constraints();
        if (template.nodeName() == null) {
            fixed.add(new SchedulingGates(constraints.gates()));
            fixed.add(new NodeUnschedulable(constraints));
            fixed.add(new TaintToleration(constraints, Set.of(Effect.NoSchedule, Effect.NoExecute)));
            afterVolumes =
                    List.of(new PodTopologySpread(board, template, spread), new InterPodAffinity(board, template));
        } else {
            fixed.add(new NodeName(template.nodeName()));
            fixed.add(new TaintToleration(constraints, Set.of(Effect.NoExecute)));
            afterVolumes = List.of();
        }
        fixed.add(new NodeAffinity(constraints));
        beforeVolumes = List.of(new NodePorts(board, template), new NodeResourcesFit(board, template, profile.fit()));
        passesFixed = new boolean[board.hosts().size()];

        board.hosts().forEach(host -> passesFixed[host.index()] = allAdmit(fixed, host));
        replica = prepare(template);
    }

    public void turnTo(Pod pod) {
        replica = prepare(pod);
    }

    private Replica prepare(Pod pod) {
        VolumeBinding volumes = new VolumeBinding(board, pod);
        List<Filter> ofVolumes = pod.claims().isEmpty()
                ? List.of()
                : List.of(
                        new VolumeRestrictions(board, pod),
                        new NodeVolumeLimits(board, pod),
                        volumes,
                        new VolumeZone(volumes.boundVolumes()));
        List<Filter> moving = Stream.of(beforeVolumes, ofVolumes, afterVolumes)
                .flatMap(List::stream)
                .toList();
        NodeAffinity affinity = new NodeAffinity(pod.constraints());
        return affinity.namedNodes()
                .filter(names -> !names.isEmpty())
                .map(names -> new Replica(
                        pod,
                        moving,
                        volumes,
                        names.stream()
                                .flatMap(name -> board.host(name).stream())
                                .toList(),
                        affinity.unnamed(names)))
                .orElseGet(() -> new Replica(pod, moving, volumes, board.hosts(), null));
    }

    /** In name order. */
    public List<Host> feasible() {
        List<Host> feasible = new ArrayList<>(replica.candidates().size());
        for (Host host : replica.candidates()) {
            if (admits(host)) {
                feasible.add(host);
            }
        }
        return feasible;
    }

    /** The pod must fit with the node's nominated pods, which may come, and without them, as they may not. */
    public boolean admits(Host host) {
        if (!passesFixed[host.index()] || !allAdmit(replica.moving(), host)) {
            return false;
        }
        return board.nominatedTo(host).isEmpty() || withNominated(host, () -> allAdmit(replica.moving(), host));
    }

    private static boolean allAdmit(List<Filter> filters, Host host) {
        for (int i = 0; i < filters.size(); i++) {
            if (!filters.get(i).admits(host)) {
                return false;
            }
        }
        return true;
    }

    private <T> T withNominated(Host host, Supplier<T> question) {
        Pod pod = replica.pod();
        List<Pod> ahead = board.nominatedTo(host).stream()
                .filter(other -> pod.nodeName() == null
                        && other.priority() >= pod.priority()
                        && !other.key().equals(pod.key()))
                .toList();
        ahead.forEach(other -> count(other, host, 1));
        T answer = question.get();
        ahead.forEach(other -> count(other, host, -1));
        return answer;
    }

    /** Empty for a feasible node. */
    public Optional<Refusal> refusal(Host host) {
        return withNominated(host, () -> refusalAsItIs(host)).or(() -> refusalAsItIs(host));
    }

    private Optional<Refusal> refusalAsItIs(Host host) {
        List<Objection> objections = new ArrayList<>();
        List<String> reasons = new ArrayList<>();
        Objection unnamed = replica.unnamed();
        if (unnamed != null && replica.candidates().stream().noneMatch(named -> named.index() == host.index())) {
            objections.add(unnamed);
            reasons.add(unnamed.blocker().reason());
        }
        all().filter(filter -> !filter.admits(host)).forEach(filter -> {
            List<Objection> its = filter.objections(host);
            if (objections.isEmpty()) {
                its.stream()
                        .limit(filter.reportsEveryReason() ? its.size() : 1)
                        .map(objection -> objection.blocker().reason())
                        .distinct()
                        .forEach(reasons::add);
            }
            objections.addAll(its);
        });
        return objections.isEmpty() ? Optional.empty() : Optional.of(new Refusal(host, objections, reasons));
    }

    /** A reason for which the scheduler looks at no node at all. */
    public Optional<Blocker> veto() {
        return all().flatMap(filter -> filter.veto().stream()).findFirst().map(Objection::blocker);
    }

    private Stream<Filter> all() {
        return Stream.concat(fixed.stream(), replica.moving().stream());
    }

    /** Takes the volumes that the replica gets on this node. */
    public void reserve(Host host) {
        replica.volumes().reserve(host);
    }

    @Override
    public void count(Pod pod, Host host, int change) {
        for (Filter filter : replica.moving()) {
            filter.count(pod, host, change);
        }
    }
}
