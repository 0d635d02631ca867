package io.plimsoll.engine.scheduler.filter;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.model.cluster.Catalog;
import io.plimsoll.model.pod.Pod;
import io.plimsoll.model.storage.PersistentVolume;
import io.plimsoll.model.storage.PersistentVolumeClaim;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the zone and region labels of PersistentVolumes, which were used before volumes had node affinity. */
public final class VolumeZone implements Filter {
    private static final String OLD_PREFIX = "failure-domain.beta.kubernetes.io/";
    private static final String PREFIX = "topology.kubernetes.io/";
    private static final List<String> KEYS =
            List.of(OLD_PREFIX + "zone", OLD_PREFIX + "region", PREFIX + "zone", PREFIX + "region");

    private record ZoneLabel(String volume, String key, List<String> values) {}

    private final List<ZoneLabel> zoneLabels = new ArrayList<>();

    public VolumeZone(PluginContext context) {
        Catalog catalog = context.state().catalog();
        List<PersistentVolume> volumes = context.pod().claims().stream()
                .flatMap(key -> catalog.claim(key).stream())
                .filter(claim -> claim.state() == PersistentVolumeClaim.State.BOUND)
                .flatMap(claim -> catalog.volume(Objects.requireNonNull(claim.volumeName())).stream())
                .toList();
        for (PersistentVolume volume : volumes) {
            for (String key : KEYS) {
                // A regional disk lists its zones with two underscores between them.
                List<String> values =
                        List.of(volume.labels().getOrDefault(key, "").split("__", -1));
                if (!values.contains("")) {
                    zoneLabels.add(new ZoneLabel(volume.name(), key, values));
                }
            }
        }
    }

    @Override
    public boolean isAffectedAcrossNodesBy(Pod other) {
        return false;
    }

    @Override
    public boolean admitsAll() {
        return zoneLabels.isEmpty();
    }

    @Override
    public boolean admits(IndexedNode node) {
        return zoneLabels.isEmpty() || unmatched(node).findAny().isEmpty();
    }

    @Override
    public List<FilterStatus> failures(IndexedNode node) {
        return unmatched(node)
                .map(label -> FilterStatus.by(
                                this,
                                "node(s) had no available volume zone",
                                "the PersistentVolume " + label.volume() + " is in " + label.key() + "="
                                        + String.join(" and ", label.values()),
                                "move the data of the PersistentVolume " + label.volume()
                                        + " to a volume that the node can use")
                        .withEffort(FilterStatus.HARD_TO_CHANGE))
                .toList();
    }

    private Stream<ZoneLabel> unmatched(IndexedNode node) {
        Map<String, String> labels = node.labels();
        if (KEYS.stream().noneMatch(labels::containsKey)) {
            return Stream.empty();
        }
        return zoneLabels.stream()
                .filter(label -> !label.values()
                        .contains(labels.getOrDefault(
                                label.key(), labels.getOrDefault(label.key().replace(OLD_PREFIX, PREFIX), ""))));
    }

    @Override
    public Object rejectionKey(IndexedNode node) {
        return ONLY_REASON;
    }

    @Override
    public @Nullable Object filterCriteria() {
        return zoneLabels.isEmpty() ? zoneLabels : null;
    }
}
