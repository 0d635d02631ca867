package io.plimsoll.model.cluster;

import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.pod.Pod;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.pcollections.HashTreePMap;
import org.pcollections.PMap;

/** The pods, indexed by key, by node and by label. */
public record IndexedPods(Pods pods, PMap<String, Occupancy> occupancies, PodIndex index) {
    static final IndexedPods EMPTY = new IndexedPods(Pods.NONE, HashTreePMap.empty(), PodIndex.EMPTY);

    /** Of several pods with one key, the last one counts. */
    static IndexedPods of(List<Pod> all) {
        List<Pod> sorted = sortedByKey(all);
        Map<String, List<Pod>> byNode = new HashMap<>();
        for (Pod pod : sorted) {
            if (pod.nodeName() != null) {
                byNode.computeIfAbsent(pod.nodeName(), node -> new ArrayList<>())
                        .add(pod);
            }
        }
        Map<String, Occupancy> occupancies = new HashMap<>();
        byNode.forEach((node, pods) -> occupancies.put(node, Occupancy.of(pods)));
        return new IndexedPods(Pods.ofSorted(sorted), HashTreePMap.from(occupancies), PodIndex.of(sorted));
    }

    private static List<Pod> sortedByKey(List<Pod> all) {
        List<Pod> sorted = new ArrayList<>(all);
        sorted.sort(Comparator.comparing(Pod::key));
        int kept = 0;
        for (int index = 0; index < sorted.size(); index++) {
            if (index + 1 == sorted.size()
                    || !sorted.get(index).key().equals(sorted.get(index + 1).key())) {
                sorted.set(kept++, sorted.get(index));
            }
        }
        return sorted.subList(0, kept);
    }

    /** {@code previous} is the pod that has the same key now, if any. */
    IndexedPods with(Pod pod, @Nullable Pod previous) {
        if (previous != null && isIndexedTheSame(previous, pod)) {
            return replacing(pod);
        }
        // After a missed deletion, the same key can be a new pod on another node.
        PMap<String, Occupancy> next = occupanciesWithout(previous);
        if (pod.nodeName() != null) {
            next = next.plus(
                    pod.nodeName(),
                    next.getOrDefault(pod.nodeName(), Occupancy.EMPTY).plus(pod));
        }
        return new IndexedPods(
                previous == null ? pods.adding(pod) : pods.replacing(pod),
                next,
                (previous == null ? index : index.minus(previous)).plus(pod));
    }

    /** Most updates change only a pod's status, and so affect no total and no index entry. */
    private static boolean isIndexedTheSame(Pod one, Pod other) {
        return one.nodeName() != null
                && one.nodeName().equals(other.nodeName())
                && one.isFinished() == other.isFinished()
                && Objects.equals(one.owner(), other.owner())
                && one.labels().equals(other.labels())
                && one.resources().equals(other.resources())
                && one.constraints().equals(other.constraints());
    }

    private IndexedPods replacing(Pod pod) {
        Occupancy occupancy = Objects.requireNonNull(occupancies.get(pod.nodeName()));
        return new IndexedPods(
                pods.replacing(pod), occupancies.plus(pod.nodeName(), occupancy.replacing(pod)), index.plus(pod));
    }

    /** Each node and each label group is rewritten once, however many of these pods it has. */
    IndexedPods terminating(List<Pod> running, Instant deadline) {
        Map<ObjectKey, Pod> marked = new HashMap<>();
        Set<String> nodes = new HashSet<>();
        Set<LabelGroup> groups = new HashSet<>();
        for (Pod pod : running) {
            marked.put(pod.key(), pod.deletedAt(deadline));
            nodes.add(Objects.requireNonNull(pod.nodeName()));
            groups.add(LabelGroup.of(pod));
        }
        UnaryOperator<Pod> mark = pod -> nodes.contains(pod.nodeName()) ? marked.getOrDefault(pod.key(), pod) : pod;
        PMap<String, Occupancy> next = occupancies;
        for (String node : nodes) {
            next = next.plus(node, Objects.requireNonNull(occupancies.get(node)).map(mark));
        }
        return new IndexedPods(pods.map(mark), next, index.map(groups, mark));
    }

    IndexedPods without(ObjectKey key) {
        Pod pod = pods.get(key);
        return pod == null ? this : new IndexedPods(pods.minus(key), occupanciesWithout(pod), index.minus(pod));
    }

    private PMap<String, Occupancy> occupanciesWithout(@Nullable Pod pod) {
        if (pod == null || pod.nodeName() == null) {
            return occupancies;
        }
        Occupancy rest = Objects.requireNonNull(occupancies.get(pod.nodeName())).minus(pod);
        return rest.pods().isEmpty() ? occupancies.minus(pod.nodeName()) : occupancies.plus(pod.nodeName(), rest);
    }
}
