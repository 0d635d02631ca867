package io.plimsoll.engine.scheduler.filter;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.model.cluster.Platform;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.Constraints;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The scheduler checks NoSchedule and NoExecute taints. A pod with nodeName meets only the kubelet, which checks only
 * NoExecute.
 */
public record TaintToleration(List<Constraints.Toleration> tolerations, Set<Taint.Effect> effects, boolean namesTaint)
        implements NodeFilter {
    public TaintToleration(PluginContext context) {
        this(
                context.pod().constraints().tolerations(),
                context.pod().nodeName() == null
                        ? Set.of(Taint.Effect.NoSchedule, Taint.Effect.NoExecute)
                        : Set.of(Taint.Effect.NoExecute),
                context.has(Platform.Feature.TaintNamedInSchedulerMessage));
    }

    @Override
    public boolean admits(IndexedNode node) {
        return firstUntolerated(node) == null;
    }

    @Override
    public List<FilterStatus> failures(IndexedNode node) {
        return node.taints().stream().filter(this::blocks).map(this::failure).toList();
    }

    private @Nullable Taint firstUntolerated(IndexedNode node) {
        List<Taint> taints = node.taints();
        for (int i = 0; i < taints.size(); i++) {
            if (blocks(taints.get(i))) {
                return taints.get(i);
            }
        }
        return null;
    }

    private boolean blocks(Taint taint) {
        return effects.contains(taint.effect()) && !Constraints.Toleration.anyTolerates(tolerations, taint);
    }

    private FilterStatus failure(Taint taint) {
        // Kubernetes sets these for a node's condition, and tolerating one would put the pod on an unhealthy node.
        boolean automatic = taint.key().startsWith("node.kubernetes.io/");
        String fix = automatic ? "fix the cause of the taint " + taint : "tolerate " + taint;
        String reason = namesTaint
                ? "node(s) had untolerated taint {%s: %s}".formatted(taint.key(), taint.value())
                : "node(s) had untolerated taint(s)";
        return FilterStatus.by(this, reason, "the node has the taint " + taint, fix)
                .withEffort(automatic ? FilterStatus.HARD_TO_CHANGE : FilterStatus.SET_ON_PURPOSE);
    }

    @Override
    public Object rejectionKey(IndexedNode node) {
        Taint first = firstUntolerated(node);
        return namesTaint && first != null ? Map.entry(first.key(), first.value()) : ONLY_REASON;
    }
}
