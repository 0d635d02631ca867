package io.plimsoll.service.query;

import io.plimsoll.decode.document.ReadingBudget;
import io.plimsoll.service.memory.HeapMonitor;
import io.plimsoll.service.settings.PlacementPolicy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives each request one {@link RequestBudget}, from the reading of its body to the end of its work. */
@Singleton
public final class RequestBudgets {
    @SuppressWarnings("ThreadLocalUsage") // There is one instance, and each value is removed when its request ends.
    private final ThreadLocal<@Nullable RequestBudget> current = new ThreadLocal<>();

    private final Duration time;
    private final SpareHeap heap;

    public RequestBudgets(PlacementPolicy policy, HeapMonitor monitor) {
        time = policy.timeBudget();
        heap = new SpareHeap(monitor);
    }

    /** Calls that the work itself makes get the same budget. */
    public <T> T within(Function<RequestBudget, T> work) {
        RequestBudget outer = current.get();
        if (outer != null) {
            return work.apply(outer);
        }
        try (SpareHeap.Share share = heap.newShare()) {
            RequestBudget budget = new RequestBudget(time, share);
            current.set(budget);
            return work.apply(budget);
        } finally {
            current.remove();
        }
    }

    /** A command reads its files outside any budget. */
    ReadingBudget forReading() {
        RequestBudget budget = current.get();
        return budget == null ? ReadingBudget.UNLIMITED : budget;
    }
}
