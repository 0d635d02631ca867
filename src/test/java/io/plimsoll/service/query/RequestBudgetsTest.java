package io.plimsoll.service.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.plimsoll.engine.scheduler.RequestLimits;
import io.plimsoll.engine.scheduler.TooLargeException;
import io.plimsoll.service.memory.TestHeap;
import io.plimsoll.service.query.NoAnswerException.Reason;
import io.plimsoll.service.settings.PlacementPolicy;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class RequestBudgetsTest {
    private final TestHeap heap = new TestHeap().withCache(170);
    private RequestBudgets budgets = budgetsOf(Duration.ofMinutes(1));

    @Test
    void theLossOfAZoneFitsBesideTheCacheOfTheLargestCluster() {
        request(budget -> {
            budget.startReading(4 << 20);
            budget.charge(15 << 20, 10 << 20);
            budget.endReading();
            RequestLimits limits = budget.forPlacing();
            limits.reserveMemoryFor(50_000);
            heap.fullCollectionFinds(215);
            heap.fullCollectionFinds(215);
            limits.check();
        });

        assertThat(heap.monitor.status().usedBytes()).isEqualTo(170L << 20);
    }

    @Test
    void moreThanTheHeapHoldsIsTooLarge() {
        assertThatThrownBy(() -> request(moving(150_000)))
                .isInstanceOf(TooLargeException.class)
                .hasMessageContaining("150000 pods");
        assertRefused(() -> request(budget -> budget.charge(80 << 20, 0)), Reason.TOO_LARGE, "71 MiB");
        assertRefused(() -> request(budget -> budget.charge(80 << 20, 0)), Reason.TOO_LARGE, "for example to 768Mi");
    }

    @Test
    void asTheCacheGrowsLargeWorkIsRefusedFirstAndThenAll() {
        heap.withCache(200);
        request(moving(100));
        assertRefused(() -> request(moving(50_000)), Reason.HEAP_FULL, "memory limit to 512Mi");

        heap.withCache(210).withCache(210);
        assertRefused(() -> request(moving(1)), Reason.HEAP_FULL, "memory limit to 512Mi");
    }

    @Test
    void bodiesThatFitOneAtATimeAreBusyTogether() {
        Consumer<RequestBudget> large = budget -> budget.charge(50 << 20, 0);
        request(large.andThen(budget ->
                assertThatThrownBy(() -> elsewhere(large)).cause().hasFieldOrPropertyWithValue("reason", Reason.BUSY)));

        elsewhere(large);
    }

    @Test
    void onlyRequestsThatMoveManyPodsWaitForEachOther() {
        budgets = budgetsOf(Duration.ZERO);
        request(moving(20_000).andThen(moving(20_000)).andThen(budget -> {
            elsewhere(moving(100));
            assertThatThrownBy(() -> elsewhere(moving(20_000)))
                    .hasCauseInstanceOf(RequestLimits.OutOfTimeException.class);
        }));

        elsewhere(moving(20_000));
    }

    @Test
    void workThatFillsTheHeapIsStoppedAndTheNextRequestIsServed() {
        request(budget -> {
            RequestLimits limits = budget.forPlacing();
            heap.fullCollectionFinds(225);
            limits.check();
            heap.fullCollectionFinds(225);
            assertRefused(limits::check, Reason.HEAP_FULL, "was stopped");
        });

        request(moving(50_000));
    }

    @Test
    void readingCountsAgainstTheTimeBudget() {
        budgets = budgetsOf(Duration.ZERO);

        assertRefused(() -> request(budget -> budgets.forReading().charge(0, 0)), Reason.OUT_OF_TIME, "time-budget");
        request(reading -> request(placing -> assertThat(placing).isSameAs(reading)));
    }

    private RequestBudgets budgetsOf(Duration time) {
        return new RequestBudgets(new PlacementPolicy(4, time), heap.monitor);
    }

    private static Consumer<RequestBudget> moving(int pods) {
        return budget -> budget.forPlacing().reserveMemoryFor(pods);
    }

    private void request(Consumer<RequestBudget> work) {
        budgets.within(budget -> {
            work.accept(budget);
            return budget;
        });
    }

    private void elsewhere(Consumer<RequestBudget> work) {
        CompletableFuture.runAsync(() -> request(work), task -> new Thread(task).start())
                .join();
    }

    private static void assertRefused(ThrowingCallable request, Reason reason, String message) {
        assertThatThrownBy(request)
                .hasFieldOrPropertyWithValue("reason", reason)
                .hasMessageContaining(message);
    }
}
