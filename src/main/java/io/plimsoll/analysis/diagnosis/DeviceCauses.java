package io.plimsoll.analysis.diagnosis;

import io.plimsoll.engine.scheduler.NodeVerdict;
import io.plimsoll.engine.scheduler.Plugin;
import io.plimsoll.engine.scheduler.filter.Blocker;
import io.plimsoll.engine.workloads.WorkloadPlacement;
import io.plimsoll.model.ObjectReference;
import io.plimsoll.model.Plural;
import io.plimsoll.model.cluster.Cluster;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.device.DeviceIndex;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Explains a pod that only its DRA devices keep off its nearest miss. The scheduler's message names no request and no holder. */
record DeviceCauses(WorkloadPlacement placement, Cluster cluster) {
    private static final Pattern DRIVER = Pattern.compile("dra-|kubelet-?plugin");

    Optional<Cause> cause() {
        return Stream.ofNullable(placement.nearestMisses())
                .flatMap(List::stream)
                .limit(1)
                .filter(miss -> miss.blockers().size() == 1
                        && miss.blockers().get(0).plugin().equals(Plugin.DynamicResources.name()))
                .findFirst()
                .map(this::on);
    }

    private Cause on(NodeVerdict miss) {
        Blocker blocker = miss.blockers().get(0);
        Cause cause = Cause.of(
                "It would fit on %s, but %s.".formatted(miss.name(), blocker.detail()),
                Objects.requireNonNullElse(placement.smallestChange(), ""),
                ObjectReference.toNode(miss.name()));
        NodeState node = cluster.node(miss.name()).orElseThrow();
        DeviceIndex devices = cluster.catalog().devices();
        if (devices.localSlices(miss.name()).isEmpty()) {
            return cause.blamingAgents(node, DRIVER);
        }
        return cause.naming(node.pods().stream()
                .filter(other -> !devices.claimsReservedFor(other.key()).isEmpty())
                .limit(Plural.MAX_LISTED)
                .map(Cause::referenceTo));
    }
}
