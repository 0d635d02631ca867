package io.plimsoll.service.source;

import io.plimsoll.service.cache.Inputs;
import io.plimsoll.service.kube.DaemonThreads;
import io.plimsoll.service.memory.HeapMonitor;
import io.plimsoll.service.memory.YoungGeneration;
import io.plimsoll.service.settings.RunMode;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Feeds the {@link HeapMonitor}. It has its own thread, because a snapshot is loaded before scheduled jobs start. */
@Singleton
final class HeapSampler {
    private static final Duration INTERVAL = Duration.ofMillis(200);

    void start(@Observes StartupEvent startup, RunMode mode, HeapMonitor heap, Inputs inputs) {
        if (!mode.isCommand()) {
            new DaemonThreads("heap-sampler").startLoop(() -> {
                YoungGeneration.enlargedDuring(() -> {
                    while (!inputs.freshness().synced()) {
                        sampleAndWait(heap, false);
                    }
                });
                while (true) {
                    sampleAndWait(heap, inputs.freshness().synced());
                }
            });
        }
    }

    private static void sampleAndWait(HeapMonitor heap, boolean synced) {
        heap.sample(synced);
        LockSupport.parkNanos(INTERVAL.toNanos());
    }
}
