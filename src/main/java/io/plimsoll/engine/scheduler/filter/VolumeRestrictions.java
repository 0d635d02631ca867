package io.plimsoll.engine.scheduler.filter;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.model.pod.Pod;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Only one pod in the whole cluster may use a ReadWriteOncePod PersistentVolumeClaim. */
public final class VolumeRestrictions implements Filter {
    private final Set<ObjectKey> exclusive;
    private final Map<ObjectKey, Pod> users = new TreeMap<>();

    public VolumeRestrictions(PluginContext context) {
        SchedulingState state = context.state();
        Pod pod = context.pod();
        exclusive = pod.claims().stream()
                .filter(key -> state.catalog()
                        .claim(key)
                        .filter(claim -> claim.request().accessModes().contains("ReadWriteOncePod"))
                        .isPresent())
                .collect(Collectors.toSet());
        if (!exclusive.isEmpty()) {
            state.cluster()
                    .pods()
                    .in(pod.key().namespace())
                    .filter(other -> !other.isFinished())
                    .forEach(other -> state.node(other.nodeName()).ifPresent(node -> count(other, node, 1)));
        }
    }

    @Override
    public boolean isAffectedAcrossNodesBy(Pod other) {
        return !exclusive.isEmpty() && other.claims().stream().anyMatch(exclusive::contains);
    }

    @Override
    public boolean admitsAll() {
        return users.isEmpty();
    }

    @Override
    public boolean admits(IndexedNode node) {
        return users.isEmpty();
    }

    @Override
    public List<FilterStatus> failures(IndexedNode node) {
        return users.values().stream()
                .map(user -> FilterStatus.by(
                                this,
                                "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod",
                                user.key() + " already uses "
                                        + user.claims().stream()
                                                .filter(exclusive::contains)
                                                .map(ObjectKey::toString)
                                                .collect(Collectors.joining(", ")),
                                "give the pod its own PersistentVolumeClaim")
                        .resolvableByPreemption())
                .toList();
    }

    @Override
    public void count(Pod pod, IndexedNode node, int change) {
        if (change < 0) {
            users.remove(pod.key());
        } else if (!exclusive.isEmpty() && pod.claims().stream().anyMatch(exclusive::contains)) {
            users.put(pod.key(), pod);
        }
    }

    @Override
    public Object rejectionKey(IndexedNode node) {
        return ONLY_REASON;
    }

    @Override
    public @Nullable Object filterCriteria() {
        return exclusive.isEmpty() ? exclusive : null;
    }
}
