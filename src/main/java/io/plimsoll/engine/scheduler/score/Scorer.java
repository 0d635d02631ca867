package io.plimsoll.engine.scheduler.score;

import io.plimsoll.engine.scheduler.state.IndexedNode;
import io.plimsoll.engine.scheduler.state.PodObserver;

/** A score plugin, made for one pod. */
public interface Scorer extends PodObserver {
    long MAX = 100;

    /** Puts each node's score, from 0 to {@link #MAX}, into {@code scores} at the node's position. */
    void score(IndexedNode[] feasible, long[] scores);

    /** True if all nodes are sure to get the same score, so that choosing a node can skip this plugin. */
    default boolean scoresAllEqually() {
        return false;
    }

    /** Scales all scores so that the highest is {@link #MAX}. */
    static void scaleToHighest(long[] scores, int count) {
        long highest = 0;
        for (int i = 0; i < count; i++) {
            highest = Math.max(highest, scores[i]);
        }
        for (int i = 0; i < count && highest > 0; i++) {
            scores[i] = MAX * scores[i] / highest;
        }
    }
}
