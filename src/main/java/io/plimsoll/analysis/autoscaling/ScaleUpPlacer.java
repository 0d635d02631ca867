package io.plimsoll.analysis.autoscaling;

import io.plimsoll.engine.scheduler.PodSignature;
import io.plimsoll.engine.scheduler.SchedulingCycle;
import io.plimsoll.engine.scheduler.SchedulingCycles;
import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.workloads.Placer;
import io.plimsoll.model.autoscaling.ScaleUp;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Places one pod after another, and adds the nodes that the autoscalers would add for them. */
final class ScaleUpPlacer {

    private final Placer placer;
    private final Autoscalers autoscalers;
    private final List<NewNode> added = new ArrayList<>();
    private final Map<String, ScaleUp> reasonsByNode = new HashMap<>();
    private SchedulingCycles cycles;
    /** The replica that was tried last, if it fitted on no node and none has been added since. */
    private @Nullable PodSignature unschedulable;

    ScaleUpPlacer(Placer placer, String ownTaintKey) {
        this.placer = placer;
        autoscalers = new Autoscalers(placer, ownTaintKey, Set.of());
        cycles = cyclesOn(placer.cluster());
    }

    List<NewNode> added() {
        return added;
    }

    /** For the replicas of one workload. It stops at the first no. Empty if they all fit on the nodes that exist. */
    Optional<ScaleUp> placeAll(List<Pod> pods) {
        Optional<ScaleUp> all = Optional.empty();
        unschedulable = null;
        for (Pod pod : pods) {
            Optional<ScaleUp> own = place(pod);
            all = Stream.concat(all.stream(), own.stream()).reduce(ScaleUp::and);
            if (own.filter(scaleUp -> scaleUp.is(ScaleUp.Answer.No)).isPresent()) {
                break;
            }
        }
        return all;
    }

    private Optional<ScaleUp> place(Pod pod) {
        Optional<String> existing = schedule(pod);
        if (existing.isPresent()) {
            return existing.map(reasonsByNode::get);
        }
        ScaleUpOption option = autoscalers.optionFor(pod, cycles.state().cluster());
        NewNode node = option.node();
        if (node != null) {
            added.add(node);
            unschedulable = null;
            reasonsByNode.put(node.node().name(), option.scaleUp());
            cycles = cyclesOn(node.addTo(cycles.state().cluster()));
            schedule(pod);
        }
        return Optional.of(option.scaleUp());
    }

    private Optional<String> schedule(Pod pod) {
        PodSignature signature = PodSignature.of(pod);
        if (signature.equals(unschedulable)) {
            return Optional.empty();
        }
        SchedulingCycle cycle = cycles.of(pod);
        Optional<IndexedNode> node = cycle.chooseFromSample();
        node.ifPresent(cycle::place);
        unschedulable = node.isEmpty() ? signature : null;
        return node.map(IndexedNode::name);
    }

    private SchedulingCycles cyclesOn(Cluster cluster) {
        return new SchedulingCycles(placer.schedulingStateOf(cluster), placer.profiles(), placer.limits());
    }
}
