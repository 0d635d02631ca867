package io.plimsoll.engine.scheduler.filter;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import java.util.List;
import java.util.Optional;

public record SchedulingGates(List<String> gates) implements NodeFilter {
    public SchedulingGates(PluginContext context) {
        this(context.pod().constraints().gates());
    }

    @Override
    public boolean admits(IndexedNode node) {
        return gates.isEmpty();
    }

    @Override
    public List<FilterStatus> failures(IndexedNode node) {
        return preFilterFailure().stream().toList();
    }

    @Override
    public Optional<FilterStatus> preFilterFailure() {
        if (gates.isEmpty()) {
            return Optional.empty();
        }
        String names = String.join(", ", gates);
        return Optional.of(FilterStatus.by(
                this,
                "Scheduling is blocked due to non-empty scheduling gates",
                "the pod has the scheduling gates " + names,
                "remove the scheduling gates " + names));
    }

    @Override
    public Object rejectionKey(IndexedNode node) {
        return ONLY_REASON;
    }
}
