package io.plimsoll.service.query.node;

import io.plimsoll.engine.kubelet.allocatable.Ledger;
import io.plimsoll.model.cluster.NodeState;
import io.plimsoll.service.query.Require;
import io.plimsoll.service.view.ClusterView;
import jakarta.inject.Singleton;

/** How is a node's allocatable derived from its capacity? */
@Singleton
public final class NodeAllocatableQuery {

    public Ledger answer(ClusterView view, String name) {
        NodeState state = Require.node(view, name);
        return Ledger.of(
                        state,
                        view.kubeletSettingsOf(state),
                        view.cluster().platform().provider())
                .withDevices(view.devicesOf(state));
    }
}
