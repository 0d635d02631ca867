package io.plimsoll.placement;

import io.plimsoll.admission.Quotas;
import io.plimsoll.model.Pod;
import io.plimsoll.model.SchedulerProfiles;
import io.plimsoll.model.Selector;
import io.plimsoll.scheduling.Budget;
import io.plimsoll.scheduling.Cycle;
import io.plimsoll.scheduling.board.Board;

/** What the workloads of one request are placed on, and change for those that come after them. */
record Stage(Board board, Quotas quotas, SchedulerProfiles profiles, Budget budget) {
    Stage fork() {
        return new Stage(board.fork(), quotas.fork(), profiles, budget);
    }

    void remove(Pod pod) {
        board.remove(pod.key());
        quotas.release(pod);
    }

    Cycle cycleFor(Pod template, Selector siblings) {
        return new Cycle(board, template, siblings, profiles.of(template), budget);
    }
}
