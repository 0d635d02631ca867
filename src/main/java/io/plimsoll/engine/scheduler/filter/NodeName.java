package io.plimsoll.engine.scheduler.filter;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record NodeName(@Nullable String name) implements NodeFilter {
    public NodeName(PluginContext context) {
        this(context.pod().nodeName());
    }

    @Override
    public boolean admitsAll() {
        return name == null;
    }

    @Override
    public boolean admits(IndexedNode node) {
        return name == null || node.name().equals(name);
    }

    @Override
    public List<FilterStatus> failures(IndexedNode node) {
        return List.of(FilterStatus.by(
                        this, "node(s) didn't match the requested node name", "nodeName is " + name, "remove nodeName")
                .withEffort(FilterStatus.HARD_TO_CHANGE));
    }

    @Override
    public Object rejectionKey(IndexedNode node) {
        return ONLY_REASON;
    }
}
