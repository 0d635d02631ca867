package io.plimsoll.service.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.plimsoll.service.memory.HeapStatus.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeapMonitorTest {
    private final TestHeap heap = new TestHeap();

    @ParameterizedTest
    @CsvSource({"170, Ok,", "187, Ok,", "190, Low, 512Mi", "210, Full, 512Mi", "230, Exceeded, 768Mi"})
    void aLargerCacheIsAWorseStateAndNamesALimit(long cacheMiB, State state, String limit) {
        HeapStatus status = heap.withCache(cacheMiB).monitor.status();

        assertThat(status.state()).isEqualTo(state);
        assertThat(status.recommendedLimit()).isEqualTo(limit);
        assertThat(status.usedBytes()).isEqualTo(cacheMiB << 20);
    }

    @Test
    void theNativeImageHasTheSizesThatTheAdviceAssumes() throws IOException {
        assertThat(Files.readString(Path.of("src/main/resources/application.properties")))
                .contains("MaximumYoungGenerationSizePercent=" + HeapSize.YOUNG_PERCENT);
        assertThat(Files.readString(Path.of("src/main/docker/Dockerfile.native")))
                .contains("MaximumHeapSizePercent=" + HeapSize.PERCENT_OF_LIMIT);
    }

    @Test
    void duringTheFirstListTheAdviceIsToDoubleTheLimit() {
        heap.growDuringFirstList(225);

        assertThat(heap.monitor.status().message()).contains("does not fit", "memory limit to 768Mi", "may need more");
    }

    @Test
    void aCacheThatIsOneByteTooLargeIsSaidToTakeMoreThanTheHeapHolds() {
        HeapSize size = HeapSize.of(384 << 20);

        assertThat(size.statusWith(size.usableBytes() + 1, true).message())
                .contains("does not fit", "takes 315 MiB", "can hold 314 MiB");
    }

    @Test
    void garbageFromChurnIsNotCountedAndCausesNoCollection() {
        heap.withCache(170).promoteGarbage(49);

        assertThat(heap.monitor.status().usedBytes()).isEqualTo(170L << 20);
        assertThat(heap.requestedCollections)
                .as("only the one after the first sync")
                .isOne();
    }

    @Test
    void aHeavyRequestIsNotTakenForTheCacheEvenIfItHasJustEnded() {
        heap.withCache(170).monitor.requestStarted();
        heap.monitor.requestEnded();
        heap.fullCollectionFinds(215);

        assertThat(heap.monitor.status().state()).isEqualTo(State.Ok);
        assertThat(heap.requestedCollections).isOne();
    }

    @Test
    void badNewsIsConfirmedBeforeAnythingIsRefused() {
        heap.withCache(170).fullCollectionFinds(225);

        assertThat(heap.monitor.status().state()).isEqualTo(State.Ok);
    }

    @Test
    void aFullHeapIsMeasuredAgainEveryMinute() {
        heap.withCache(210).shrinkUnnoticed(100, Duration.ofSeconds(59));
        assertThat(heap.monitor.status().state()).isEqualTo(State.Full);

        heap.shrinkUnnoticed(100, Duration.ofSeconds(1));
        assertThat(heap.monitor.status().state()).isEqualTo(State.Ok);
    }
}
