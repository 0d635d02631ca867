package io.plimsoll.engine.scheduler.state;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.pod.Constraints;
import io.plimsoll.model.pod.Pod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The cluster of a {@link SchedulingState}. Adding a pod to a {@link Cluster} copies a part of each of its indexes, and
 * most pods that a simulation places are never looked for again. So they are held back until someone needs them.
 */
final class ChangingCluster {
    /** Each search in a namespace tests all of them. */
    private static final int MAX_HELD_IN_NAMESPACE = 64;

    private final Map<String, List<Pod>> held = new HashMap<>();
    private Cluster stored;
    private long version;

    ChangingCluster(Cluster cluster) {
        stored = cluster;
    }

    /** Differs after each change. */
    long version() {
        return version;
    }

    Cluster whole() {
        if (!held.isEmpty()) {
            held.values().forEach(pods -> pods.forEach(this::store));
            held.clear();
        }
        return stored;
    }

    /** The cluster with the wanted pods of this namespace stored. Other added pods may still be held back. */
    Cluster including(String namespace, Predicate<Pod> wanted) {
        List<Pod> pods = heldIn(namespace);
        for (int i = pods.size() - 1; i >= 0; i--) {
            if (wanted.test(pods.get(i))) {
                store(pods.remove(i));
            }
        }
        return stored;
    }

    /** The namespace's pods that are held back. */
    List<Pod> heldIn(String namespace) {
        return held.getOrDefault(namespace, List.of());
    }

    /** It may lack any pod that was added, except those whose affinity terms can reach another namespace. */
    Cluster exceptPods() {
        return stored;
    }

    @Nullable
    Pod pod(ObjectKey key) {
        return including(key.namespace(), pod -> pod.key().equals(key)).pods().get(key);
    }

    /** For a bound pod whose key is new. */
    void add(Pod pod) {
        version++;
        List<Pod> pods = held.computeIfAbsent(pod.key().namespace(), first -> new ArrayList<>());
        if (pods.size() < MAX_HELD_IN_NAMESPACE && staysInItsNamespace(pod.constraints())) {
            pods.add(pod);
        } else {
            store(pod);
        }
    }

    /** The change does not see the pods that are held back. */
    void change(UnaryOperator<Cluster> change) {
        version++;
        stored = change.apply(stored);
    }

    void reset(Cluster cluster) {
        held.clear();
        change(any -> cluster);
    }

    private void store(Pod pod) {
        stored = stored.withPod(pod);
    }

    private static boolean staysInItsNamespace(Constraints pod) {
        return (pod.podAffinity().isEmpty() && pod.podAntiAffinity().isEmpty())
                || pod.podTerms().allMatch(PodLookup::staysInItsNamespace);
    }
}
