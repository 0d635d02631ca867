package io.plimsoll.service.query.node;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.plimsoll.analysis.readiness.Readiness;
import io.plimsoll.engine.devices.NodeDevices;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.node.Condition;
import io.plimsoll.model.node.KnownSettings;
import io.plimsoll.model.node.KubeletSettings;
import io.plimsoll.model.node.Node;
import io.plimsoll.model.node.Taint;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One node. The topology and the shutdown settings are left out where the kubelet's settings are unknown. */
public record NodeDetail(
        @JsonUnwrapped NodeRow row,
        String uid,
        @Nullable Instant createdAt,
        Map<String, BigDecimal> capacity,
        Set<String> roles,
        Map<String, String> labels,
        List<Taint> taints,
        List<Condition> conditions,
        List<String> podCidrs,
        @Nullable NodeDevices devices,
        @Nullable NumaDetail numa,
        Node.Versions versions,
        KnownSettings.ConfigSource configSource,
        KubeletSettings.@Nullable Topology topology,
        @Nullable GracefulShutdown gracefulShutdown) {

    static NodeDetail of(
            NodeState state,
            Readiness readiness,
            KnownSettings known,
            @Nullable NodeDevices devices,
            @Nullable NumaDetail numa) {
        Node node = state.node();
        KubeletSettings settings = known.settings();
        return new NodeDetail(
                NodeRow.of(state, readiness),
                node.uid(),
                node.createdAt(),
                node.capacity().inBaseUnits(),
                node.roles(),
                new TreeMap<>(node.labels()),
                node.taints(),
                node.conditions(),
                node.podCidrs(),
                devices,
                numa,
                node.machine().versions(),
                known.source(),
                settings == null ? null : settings.topology(),
                settings == null ? null : GracefulShutdown.of(state, settings.shutdown()));
    }
}
