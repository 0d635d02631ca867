package io.plimsoll.service.memory;

import java.time.Duration;

/** A heap of 268 MiB, as the manifests give it, whose collections and clock a test controls. */
public final class TestHeap {
    private long liveMiB;
    private long afterLastCollectionMiB;
    private long collections;
    private long nanos;
    int requestedCollections;

    public final HeapMonitor monitor = new HeapMonitor(
            HeapSize.of(268L << 20),
            new GarbageCollector() {
                @Override
                long fullCollections() {
                    return collections;
                }

                @Override
                long bytesAfterLastCollection() {
                    return afterLastCollectionMiB << 20;
                }

                @Override
                void collect() {
                    requestedCollections++;
                    collectFinding(liveMiB);
                }
            },
            () -> nanos);

    /** The cache is that large, and the monitor has measured it. */
    public TestHeap withCache(long mebibytes) {
        liveMiB = mebibytes;
        fullCollectionFinds(mebibytes);
        return this;
    }

    /** What it finds beyond the cache is garbage by the next collection. */
    public void fullCollectionFinds(long mebibytes) {
        collectFinding(mebibytes);
        monitor.sample(true);
    }

    void promoteGarbage(long mebibytes) {
        afterLastCollectionMiB += mebibytes;
        monitor.sample(true);
    }

    void growDuringFirstList(long mebibytes) {
        liveMiB = mebibytes;
        collectFinding(mebibytes);
        monitor.sample(false);
    }

    void shrinkUnnoticed(long mebibytes, Duration ago) {
        liveMiB = mebibytes;
        nanos += ago.toNanos();
        monitor.sample(true);
    }

    private void collectFinding(long mebibytes) {
        collections++;
        afterLastCollectionMiB = mebibytes;
    }
}
