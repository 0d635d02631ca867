package io.plimsoll.engine.scheduler.filter;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.model.node.Taint;
import java.util.List;

public record NodeUnschedulable(boolean toleratesCordon) implements NodeFilter {
    private static final Taint CORDON =
            new Taint("node.kubernetes.io/unschedulable", "", Taint.Effect.NoSchedule, null);

    public NodeUnschedulable(PluginContext context) {
        this(context.pod().constraints().tolerates(CORDON));
    }

    @Override
    public boolean admitsAll() {
        return toleratesCordon;
    }

    @Override
    public boolean admits(IndexedNode node) {
        return !node.cordoned() || toleratesCordon;
    }

    @Override
    public List<FilterStatus> failures(IndexedNode node) {
        return List.of(FilterStatus.by(this, "node(s) were unschedulable", "the node is cordoned", "uncordon the node")
                .withEffort(FilterStatus.SET_ON_PURPOSE));
    }

    @Override
    public Object rejectionKey(IndexedNode node) {
        return ONLY_REASON;
    }
}
