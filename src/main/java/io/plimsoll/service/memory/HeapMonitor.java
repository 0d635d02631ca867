package io.plimsoll.service.memory;

import io.plimsoll.service.memory.HeapStatus.State;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jboss.logging.Logger;

/**
 * Knows how much of the heap the cache takes. Only a full garbage collection tells live data from garbage, and it stops
 * every thread. So this reads those that happen anyway, and asks for one only after the first sync and to confirm bad
 * news. What a collection finds while a heavy request runs is not put down to the cache.
 */
@Singleton
public final class HeapMonitor {
    private static final Logger LOG = Logger.getLogger(HeapMonitor.class);
    private static final Duration RECHECK_WHEN_LOW = Duration.ofMinutes(5);
    private static final Duration RECHECK_WHEN_FULL = Duration.ofMinutes(1);

    private final HeapSize size;
    private final GarbageCollector collector;
    private final LongSupplier nanoTime;
    private final AtomicInteger runningRequests = new AtomicInteger();
    private final AtomicLong endedRequests = new AtomicLong();
    private volatile HeapStatus status;
    private volatile boolean stalling;

    // Only the thread that samples uses these.
    private long seenCollections;
    private long seenEndedRequests;
    private long cacheBytes;
    private long lastLiveBytes;
    private long askedAt;
    private boolean hasMeasuredWholeCluster;

    @Inject
    HeapMonitor() {
        this(HeapSize.ofThisProcess());
    }

    public HeapMonitor(HeapSize size) {
        this(size, new GarbageCollector(), System::nanoTime);
    }

    HeapMonitor(HeapSize size, GarbageCollector collector, LongSupplier nanoTime) {
        this.size = size;
        this.collector = collector;
        this.nanoTime = nanoTime;
        askedAt = nanoTime.getAsLong();
        status = size.statusWith(0, false);
    }

    public HeapSize size() {
        return size;
    }

    public HeapStatus status() {
        return status;
    }

    /** Whether the running requests have filled the heap, whatever they were estimated to take. */
    public boolean isStalling() {
        return stalling;
    }

    public void requestStarted() {
        runningRequests.incrementAndGet();
    }

    public void requestEnded() {
        endedRequests.incrementAndGet();
        if (runningRequests.decrementAndGet() == 0) {
            stalling = false;
        }
    }

    /** One thread calls this, several times a second. */
    public void sample(boolean synced) {
        if (readCollections() && isWorthAFullCollection(synced)) {
            collector.collect();
            askedAt = nanoTime.getAsLong();
            // A request that arrived meanwhile was stopped too, so it has taken nothing yet.
            seenCollections = collector.fullCollections();
            lastLiveBytes = collector.bytesAfterLastCollection();
            cacheBytes = lastLiveBytes;
            hasMeasuredWholeCluster |= synced;
        }
        publish(size.statusWith(cacheBytes, synced));
    }

    /** Returns whether no request has run since the last call. */
    private boolean readCollections() {
        long collections = collector.fullCollections();
        boolean isRunning = runningRequests.get() > 0;
        long ended = endedRequests.get();
        boolean wasIdle = !isRunning && ended == seenEndedRequests;
        seenEndedRequests = ended;
        stalling &= isRunning;
        if (collections != seenCollections) {
            seenCollections = collections;
            long live = collector.bytesAfterLastCollection();
            boolean isOverTwice = Math.min(live, lastLiveBytes) > size.usableBytes();
            stalling = isRunning && (isOverTwice || live > size.ceilingBytes());
            cacheBytes = wasIdle ? live : Math.min(cacheBytes, live);
            lastLiveBytes = live;
        }
        return wasIdle;
    }

    private boolean isWorthAFullCollection(boolean synced) {
        State state = size.stateWith(cacheBytes);
        boolean wouldStartRefusing =
                state.isAtLeast(State.Full) && !status.state().isAtLeast(state);
        if (wouldStartRefusing || (synced && !hasMeasuredWholeCluster)) {
            return true;
        }
        Duration sinceAsked = Duration.ofNanos(nanoTime.getAsLong() - askedAt);
        return switch (size.stateWith(lastLiveBytes)) {
            case Ok -> false;
            case Low -> sinceAsked.compareTo(RECHECK_WHEN_LOW) >= 0;
            case Full, Exceeded -> sinceAsked.compareTo(RECHECK_WHEN_FULL) >= 0;
        };
    }

    private void publish(HeapStatus next) {
        State before = status.state();
        status = next;
        if (next.state() == before) {
            return;
        }
        if (next.message() == null) {
            LOG.info("Plimsoll's cache fits in its memory again.");
        } else {
            LOG.warn(next.message());
        }
    }
}
