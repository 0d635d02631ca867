package io.plimsoll.engine.scheduler.score;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.NodeSet;
import io.plimsoll.engine.scheduler.state.PluginContext;
import io.plimsoll.model.node.Taint;
import io.plimsoll.model.pod.Constraints;
import java.util.List;

/** Prefers the nodes with the fewest untolerated PreferNoSchedule taints. */
public final class TaintTolerationScorer extends PerNodeScorer {
    private final Constraints pod;
    private final NodeSet tainted;

    public TaintTolerationScorer(PluginContext context) {
        super(context.state());
        this.pod = context.pod().constraints();
        tainted = context.state()
                .nodeLookup()
                .select(
                        List.of(TaintTolerationScorer.class),
                        node -> !node.taints().isEmpty()
                                && node.taints().stream()
                                        .anyMatch(taint -> taint.effect() == Taint.Effect.PreferNoSchedule));
    }

    @Override
    public boolean scoresAllEqually() {
        return tainted.isEmpty();
    }

    @Override
    long rawScore(IndexedNode node) {
        if (!tainted.has(node)) {
            return 0;
        }
        long untolerated = 0;
        for (Taint taint : node.taints()) {
            untolerated += taint.effect() == Taint.Effect.PreferNoSchedule && !pod.tolerates(taint) ? 1 : 0;
        }
        return untolerated;
    }

    @Override
    void normalise(long[] scores, int count) {
        Scorer.scaleToHighest(scores, count);
        for (int i = 0; i < count; i++) {
            scores[i] = MAX - scores[i];
        }
    }
}
