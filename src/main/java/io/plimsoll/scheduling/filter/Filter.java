package io.plimsoll.scheduling.filter;

import io.plimsoll.scheduling.board.Counter;
import io.plimsoll.scheduling.board.Host;
import java.util.List;
import java.util.Optional;

/** A filter plugin, made for one pod. */
interface Filter extends Counter {
    /** Asked of every node for every replica, so it spends nothing on words. */
    boolean admits(Host host);

    /** Every reason, for a node that it does not admit. */
    List<Objection> objections(Host host);

    /** A reason for which the scheduler looks at no node at all. */
    default Optional<Objection> veto() {
        return Optional.empty();
    }

    /** Most plugins stop at their first reason, and the scheduler's message has only that. */
    default boolean reportsEveryReason() {
        return false;
    }
}
