package io.plimsoll.service.query;

import io.plimsoll.decode.document.ReadingBudget;
import io.plimsoll.engine.scheduler.RequestLimits;
import io.plimsoll.service.query.NoAnswerException.Reason;
import java.time.Duration;

/** The time and the heap of one request. Only its own thread uses it. */
public final class RequestBudget implements ReadingBudget {
    /** A moved pod takes about this much until the answer is written. */
    private static final int BYTES_PER_POD = 1000;

    /** A body below this size is always read to its end, so that the gate can report which checks ran out of time. */
    public static final int SMALL_BODY_BYTES = 64 << 10;

    private final Duration time;
    private final SpareHeap.Share heap;
    private long startedAt = System.nanoTime();
    private boolean hasSmallBody;
    private long readingBytes;
    private long inputBytes;
    private long podBytes;

    RequestBudget(Duration time, SpareHeap.Share heap) {
        this.time = time;
        this.heap = heap;
    }

    /** Reserves the heap for an upload of up to so many bytes, which is copied once when it is complete. */
    public void expectUpload(long bytes) {
        readingBytes = 2 * bytes;
        reserve();
    }

    /** The time starts now, since a slow upload is not work. Parsing makes up to two more copies of the text. */
    public void startReading(long bodyBytes) {
        startedAt = System.nanoTime();
        hasSmallBody = bodyBytes < SMALL_BODY_BYTES;
        readingBytes = 3 * bodyBytes;
        reserve();
    }

    @Override
    public void charge(long whileReading, long untilAnswered) {
        if (!hasSmallBody && millisLeft() <= 0) {
            throw outOfTime();
        }
        readingBytes += whileReading;
        inputBytes += untilAnswered;
        reserve();
    }

    public void endReading() {
        readingBytes = 0;
        reserve();
    }

    /** Refuses at once if the cache leaves no room for such work. */
    RequestLimits forPlacing() {
        heap.requireRoomToPlace();
        return new RequestLimits(this::mustStop, this::reserveForPods);
    }

    private boolean mustStop() {
        heap.requireNoStall();
        return millisLeft() <= 0;
    }

    /** The steps of a plan come one after another, so only the largest counts. */
    private void reserveForPods(long pods) {
        heap.awaitTurnToMove(pods, millisLeft());
        podBytes = Math.max(podBytes, pods * BYTES_PER_POD);
        reserve();
    }

    NoAnswerException outOfTime() {
        return new NoAnswerException(
                Reason.OUT_OF_TIME,
                "The work did not end within the " + time.toMillis()
                        + " ms of plimsoll.placement.time-budget. Ask for less at once, or raise that setting.");
    }

    private void reserve() {
        heap.resize(readingBytes + inputBytes + podBytes);
    }

    private long millisLeft() {
        return time.toMillis() - (System.nanoTime() - startedAt) / 1_000_000;
    }
}
