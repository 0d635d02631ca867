package io.plimsoll.service.query.node;

import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.model.node.NodeResourceTopology;
import io.plimsoll.service.query.Require;
import io.plimsoll.service.view.ClusterView;
import jakarta.inject.Singleton;

/** What is known about one node? */
@Singleton
public final class NodeDetailQuery {

    public NodeDetail answer(ClusterView view, String name) {
        NodeState state = Require.node(view, name);
        return NodeDetail.of(
                state,
                view.readinessOf(state),
                view.kubeletSettingsOf(state),
                view.devicesOf(state),
                NodeResourceTopology.of(name, view.cluster().catalog())
                        .map(NumaDetail::of)
                        .orElse(null));
    }
}
