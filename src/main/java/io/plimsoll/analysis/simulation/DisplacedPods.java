package io.plimsoll.analysis.simulation;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.collection.BTree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pods that a simulation has displaced, and how far each has got. */
final class DisplacedPods {
    private BTree<ObjectKey, DisplacedPod> all = BTree.empty();
    /** Those that a later change may still help. */
    private final Map<ObjectKey, DisplacedPod> waiting = new LinkedHashMap<>();
    /** The replacements that have just got a node, and are not yet counted as ready. */
    private final Map<ObjectKey, DisplacedPod> starting = new LinkedHashMap<>();
    /** A pod that was displaced twice is here twice. */
    private final List<ObjectKey> inStep = new ArrayList<>();

    /** A copy that can be changed independently. The pods that wait in this one are not retried in it. */
    DisplacedPods fork() {
        DisplacedPods fork = new DisplacedPods();
        fork.all = all;
        return fork;
    }

    /** In name order, as is {@link #inStep}. */
    Stream<DisplacedPod> all() {
        return all.stream();
    }

    Stream<DisplacedPod> inStep() {
        return inStep.stream().sorted().distinct().map(this::get);
    }

    void beginStep() {
        inStep.clear();
    }

    @Nullable
    DisplacedPod find(ObjectKey key) {
        return all.get(key);
    }

    DisplacedPod get(ObjectKey key) {
        return Objects.requireNonNull(find(key));
    }

    void add(DisplacedPod pod) {
        all = all.plus(pod);
        inStep.add(pod.key());
        if (pod.isEvicted() || waiting.containsKey(pod.key())) {
            waiting.put(pod.key(), pod);
        }
    }

    /** For a pod that has lost its progress. */
    void retry(DisplacedPod pod) {
        all = all.plus(pod);
        waiting.put(pod.key(), pod);
    }

    /** Records the result of an attempt to replace a waiting pod. */
    void update(DisplacedPod pod) {
        all = all.plus(pod);
        if (pod.runsAgain()) {
            starting.put(pod.key(), pod);
        }
        if (pod.obstruction() == null || pod.obstruction().obstacle().isFinal()) {
            waiting.remove(pod.key());
        } else {
            waiting.replace(pod.key(), pod);
        }
    }

    /** Null unless the pod waits. */
    @Nullable
    DisplacedPod waiting(ObjectKey key) {
        return waiting.get(key);
    }

    /** In the scheduler's order. */
    List<ObjectKey> waiting() {
        return waiting.values().stream()
                .sorted(DisplacedPod.ORDER)
                .map(DisplacedPod::key)
                .toList();
    }

    /** False if the pod was not starting. */
    boolean cancelStart(ObjectKey key) {
        return starting.remove(key) != null;
    }

    void finishStarting(Consumer<DisplacedPod> started) {
        starting.values().forEach(started);
        starting.clear();
    }
}
