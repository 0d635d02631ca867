package io.plimsoll.analysis.simulation;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.collection.BTree;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pods that a simulation has displaced, and how far each has got. */
final class DisplacedPods {
    private BTree<ObjectKey, DisplacedPod> all = BTree.empty();
    /** Those that a later change may still help. */
    private final Set<ObjectKey> waiting = new LinkedHashSet<>();
    /** The replacements that have just got a node, and are not yet counted as ready. */
    private final Set<ObjectKey> starting = new LinkedHashSet<>();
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
        if (pod.isEvicted()) {
            waiting.add(pod.key());
        }
    }

    /** For a pod that has lost its progress. */
    void retry(DisplacedPod pod) {
        all = all.plus(pod);
        waiting.add(pod.key());
    }

    /** Records the result of an attempt to replace the pod. */
    void update(DisplacedPod pod) {
        all = all.plus(pod);
        if (pod.runsAgain()) {
            starting.add(pod.key());
        }
        if (pod.obstruction() == null || pod.obstruction().obstacle().isFinal()) {
            waiting.remove(pod.key());
        }
    }

    boolean isWaiting(ObjectKey key) {
        return waiting.contains(key);
    }

    /** In the scheduler's order. */
    List<ObjectKey> waiting() {
        return waiting.stream()
                .map(this::get)
                .sorted(DisplacedPod.ORDER)
                .map(DisplacedPod::key)
                .toList();
    }

    /** False if the pod was not starting. */
    boolean cancelStart(ObjectKey key) {
        return starting.remove(key);
    }

    void finishStarting(Consumer<DisplacedPod> started) {
        starting.forEach(key -> started.accept(get(key)));
        starting.clear();
    }
}
