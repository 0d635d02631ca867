package io.plimsoll.service.query;

import io.plimsoll.engine.scheduler.RequestLimits;
import io.plimsoll.engine.scheduler.TooLargeException;
import io.plimsoll.service.memory.HeapMonitor;
import io.plimsoll.service.memory.HeapStatus;
import io.plimsoll.service.query.NoAnswerException.Reason;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/** The part of the heap that the cache does not use. Requests reserve their estimated share before they take it. */
final class SpareHeap {
    /** However small the cache is, one request's pods may take a quarter of the heap. */
    private static final int HEAP_BYTES_PER_MOVE = 4096;

    private static final int FEW_PODS = 5000;

    /** So little is always granted, so that a calculator works whatever the cache takes. */
    private static final long FEW_BYTES = 256 << 10;

    private final HeapMonitor monitor;

    /** Held by the one request that moves many pods. */
    private final ReentrantLock mover = new ReentrantLock(true);

    private long reservedBytes;

    SpareHeap(HeapMonitor monitor) {
        this.monitor = monitor;
    }

    Share newShare() {
        monitor.requestStarted();
        return new Share();
    }

    /** One request's share. Only that request's thread uses it. */
    final class Share implements AutoCloseable {
        private long bytes;

        void requireRoomToPlace() {
            HeapStatus status = monitor.status();
            if (status.state().isAtLeast(HeapStatus.State.Full)) {
                throw new NoAnswerException(Reason.HEAP_FULL, String.valueOf(status.message()));
            }
            requireNoStall();
        }

        /** This catches what the estimates miss. */
        void requireNoStall() {
            if (monitor.isStalling()) {
                throw new NoAnswerException(
                        Reason.HEAP_FULL,
                        "The running requests have filled the heap of %d MiB, so this one was stopped. If others were running too, try again. %s"
                                .formatted(monitor.size().heapBytes() >> 20, adviceForTooLarge()));
            }
        }

        void awaitTurnToMove(long pods, long waitMillis) {
            long heapBytes = monitor.size().heapBytes();
            if (pods > heapBytes / HEAP_BYTES_PER_MOVE) {
                throw new TooLargeException(
                        "that would place %d pods, and a heap of %d MiB has room for %d: ask for less, or give Plimsoll more memory"
                                .formatted(pods, heapBytes >> 20, heapBytes / HEAP_BYTES_PER_MOVE));
            }
            try {
                if (pods <= FEW_PODS
                        || mover.isHeldByCurrentThread()
                        || mover.tryLock(waitMillis, TimeUnit.MILLISECONDS)) {
                    return;
                }
            } catch (InterruptedException stop) {
                Thread.currentThread().interrupt();
            }
            throw new RequestLimits.OutOfTimeException();
        }

        /** A share that is refused is given up at once, so that of two requests that outgrow the heap, one goes on. */
        void resize(long wanted) {
            synchronized (SpareHeap.this) {
                boolean needsRoom = wanted > Math.max(bytes, FEW_BYTES);
                reservedBytes -= bytes;
                bytes = 0;
                if (needsRoom) {
                    requireNoStall();
                    requireRoomFor(wanted);
                }
                bytes = wanted;
                reservedBytes += wanted;
            }
        }

        @Override
        public void close() {
            resize(0);
            if (mover.isHeldByCurrentThread()) {
                mover.unlock();
            }
            monitor.requestEnded();
        }
    }

    private void requireRoomFor(long wanted) {
        HeapStatus status = monitor.status();
        long spare = Math.max(0, monitor.size().ceilingBytes() - status.usedBytes());
        if (wanted > spare) {
            String problem = "The request needs more than the %d MiB that Plimsoll's cache leaves of its heap. "
                    .formatted(spare >> 20);
            throw status.message() == null
                    ? new NoAnswerException(Reason.TOO_LARGE, problem + adviceForTooLarge())
                    : new NoAnswerException(Reason.HEAP_FULL, problem + status.message());
        }
        if (wanted > spare - reservedBytes) {
            throw new NoAnswerException(
                    Reason.BUSY, "Other requests are using the memory that this one needs. Try again in a moment.");
        }
    }

    private String adviceForTooLarge() {
        return "Ask for less at once, or raise the container's memory limit, for example to "
                + monitor.size().limitForTwiceTheHeap() + ".";
    }
}
