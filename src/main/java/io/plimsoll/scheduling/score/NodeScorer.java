package io.plimsoll.scheduling.score;

import io.plimsoll.model.Pod;
import io.plimsoll.scheduling.board.Board;
import io.plimsoll.scheduling.board.Host;
import java.util.Arrays;
import java.util.List;

/** A plugin whose raw score depends on one node alone, and so holds until a pod comes to that node or leaves it. */
abstract class NodeScorer implements Scorer {
    private static final long UNKNOWN = Long.MIN_VALUE;

    private final long[] known;

    NodeScorer(Board board) {
        known = new long[board.hosts().size()];
        Arrays.fill(known, UNKNOWN);
    }

    abstract long rawScore(Host host);

    void normalise(long[] scores, int count) {}

    @Override
    public final void score(List<Host> feasible, long[] scores) {
        for (int i = 0; i < feasible.size(); i++) {
            Host host = feasible.get(i);
            if (known[host.index()] == UNKNOWN) {
                known[host.index()] = rawScore(host);
            }
            scores[i] = known[host.index()];
        }
        normalise(scores, feasible.size());
    }

    @Override
    public final void count(Pod pod, Host host, int change) {
        known[host.index()] = UNKNOWN;
    }
}
