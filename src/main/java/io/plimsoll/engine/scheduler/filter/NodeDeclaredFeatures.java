package io.plimsoll.engine.scheduler.filter;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.pod.Constraints;
import java.util.List;

/** A pod that needs a feature of the kubelet goes only to nodes that list it in {@code status.declaredFeatures}. */
public record NodeDeclaredFeatures(boolean restartsAllContainers) implements NodeFilter {

    private static final String RESTART_ALL = "RestartAllContainersOnContainerExits";

    public NodeDeclaredFeatures(PluginContext context) {
        this(context.has(Platform.Feature.NodeDeclaredFeatures)
                && context.pod().constraints().uses(Constraints.Use.RESTART_ALL_CONTAINERS));
    }

    @Override
    public boolean admitsAll() {
        return !restartsAllContainers;
    }

    @Override
    public boolean admits(IndexedNode node) {
        return !restartsAllContainers
                || node.node().machine().declaredFeatures().contains(RESTART_ALL);
    }

    @Override
    public List<FilterStatus> failures(IndexedNode node) {
        return List.of(FilterStatus.by(
                        this,
                        "node(s) didn't match Pod's required features",
                        "the restart action RestartAllContainers needs " + RESTART_ALL
                                + ", which the node does not declare",
                        "upgrade the node's kubelet, or remove the rule with that action")
                .withEffort(FilterStatus.SET_ON_PURPOSE));
    }

    @Override
    public Object rejectionKey(IndexedNode node) {
        return ONLY_REASON;
    }
}
