package io.plimsoll.engine.scheduler.score;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.SchedulingState;
import io.plimsoll.model.pod.Pod;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A plugin whose raw score depends on only one node, so it can be cached until a pod is added to that node or removed.
 */
abstract class PerNodeScorer implements Scorer {
    private static final long UNKNOWN = Long.MIN_VALUE;

    /** Caching is worthwhile only if more than one node in this many is scored each time. */
    private static final int CACHE_ABOVE_ONE_IN = 4;

    private final int nodes;
    private long @Nullable [] cache;

    PerNodeScorer(SchedulingState state) {
        nodes = state.size();
    }

    abstract long rawScore(IndexedNode node);

    void normalise(long[] scores, int count) {}

    @Override
    public final void score(IndexedNode[] feasible, long[] scores) {
        if (cache == null && feasible.length * CACHE_ABOVE_ONE_IN > nodes) {
            cache = new long[nodes];
            Arrays.fill(cache, UNKNOWN);
        }
        for (int i = 0; i < feasible.length; i++) {
            scores[i] = cache == null ? rawScore(feasible[i]) : cached(cache, feasible[i]);
        }
        normalise(scores, feasible.length);
    }

    private long cached(long[] scores, IndexedNode node) {
        if (scores[node.index()] == UNKNOWN) {
            scores[node.index()] = rawScore(node);
        }
        return scores[node.index()];
    }

    @Override
    public final void count(Pod pod, IndexedNode node, int change) {
        if (cache != null) {
            cache[node.index()] = UNKNOWN;
        }
    }
}
