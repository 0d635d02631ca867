package io.plimsoll.service.memory;

import io.plimsoll.service.memory.HeapStatus.State;
import io.quarkus.runtime.ImageMode;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;

/**
 * The heap's limits, and what an amount of live data means within them.
 *
 * @param usableBytes once more than this is live, full garbage collections follow each other, and the process stalls
 * @param percentOfLimit the heap's share of the container's memory limit
 */
public record HeapSize(long heapBytes, long usableBytes, int percentOfLimit) {
    /** As {@code application.properties} builds the native executable, which does not report its generations' sizes. */
    static final int YOUNG_PERCENT = 8;

    /** The part of the old generation in which garbage gathers between two full collections. */
    static final int GARBAGE_PERCENT = 10;

    private static final int LOW_HEADROOM_PERCENT = 12;
    private static final int FULL_HEADROOM_PERCENT = 5;

    /** A request may go this far past the usable bytes, since that only slows the rest of that request. */
    private static final int OVERDRAFT_PERCENT = 8;

    /** The share of the container's memory limit that the native image gives the heap. */
    static final int PERCENT_OF_LIMIT = 75;

    /** The same for the JVM image, which needs more memory outside its heap. */
    private static final int JVM_PERCENT_OF_LIMIT = 50;

    private static final long LIMIT_STEP_MIB = 256;

    public static HeapSize of(long heapBytes) {
        return new HeapSize(heapBytes, heapBytes / 100 * (100 - YOUNG_PERCENT - GARBAGE_PERCENT), PERCENT_OF_LIMIT);
    }

    /** A JVM's old generation is its largest pool, and may be smaller than the native executable's. */
    static HeapSize ofThisProcess() {
        HeapSize usual = of(Runtime.getRuntime().maxMemory());
        if (ImageMode.current().isNativeImage()) {
            return usual;
        }
        long largestPool = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getUsage().getMax())
                .max()
                .orElse(0);
        boolean isOldGeneration = largestPool > usual.heapBytes / 2 && largestPool < usual.usableBytes;
        return new HeapSize(usual.heapBytes, isOldGeneration ? largestPool : usual.usableBytes, JVM_PERCENT_OF_LIMIT);
    }

    /** The most that the cache and all requests together may take. */
    public long ceilingBytes() {
        return usableBytes + percent(OVERDRAFT_PERCENT);
    }

    /** The container memory limit that would double the heap, such as {@code 1Gi}. */
    public String limitForTwiceTheHeap() {
        return containerLimitFor(2 * (heapBytes >> 20));
    }

    State stateWith(long liveBytes) {
        long headroom = usableBytes - liveBytes;
        if (headroom < 0) {
            return State.Exceeded;
        }
        if (headroom < percent(FULL_HEADROOM_PERCENT)) {
            return State.Full;
        }
        return headroom < percent(LOW_HEADROOM_PERCENT) ? State.Low : State.Ok;
    }

    /** Until the whole cluster is read its size is unknown, so the advice is to double the heap. */
    HeapStatus statusWith(long liveBytes, boolean isWholeCluster) {
        State state = stateWith(liveBytes);
        long headroom = usableBytes - liveBytes;
        if (state == State.Ok) {
            return new HeapStatus(state, heapBytes, liveBytes, headroom, null, null);
        }
        // In the recommended heap, the cache takes two thirds of the usable bytes.
        double growth = isWholeCluster ? 1.5 * (double) liveBytes / (double) usableBytes : 2;
        long heapMiB = (long) (growth * (double) (heapBytes >> 20));
        String limit = containerLimitFor(heapMiB);
        String message =
                "%s It takes %d MiB, and a heap of %d MiB can hold %d MiB. Set the container's memory limit to %s, or pass -Xmx%dm.%s"
                        .formatted(
                                effectOf(state),
                                mebibytesRoundedUp(liveBytes),
                                heapBytes >> 20,
                                usableBytes >> 20,
                                limit,
                                heapMiB,
                                isWholeCluster ? "" : " The cluster is not fully read yet, so it may need more.");
        return new HeapStatus(state, heapBytes, liveBytes, headroom, limit, message);
    }

    private static String effectOf(State state) {
        return switch (state) {
            case Ok, Low -> "Plimsoll's cache leaves little memory, so large simulations may be refused.";
            case Full -> "Plimsoll's cache leaves no memory for placements, audits and simulations.";
            case Exceeded -> "Plimsoll's cache does not fit in its memory.";
        };
    }

    /** Rounding down could report that 16 MiB do not fit in 16 MiB. */
    private static long mebibytesRoundedUp(long bytes) {
        return (bytes + (1 << 20) - 1) >> 20;
    }

    private String containerLimitFor(long heapMiB) {
        long limitMiB = (heapMiB * 100 / percentOfLimit + LIMIT_STEP_MIB - 1) / LIMIT_STEP_MIB * LIMIT_STEP_MIB;
        return limitMiB % 1024 == 0 ? limitMiB / 1024 + "Gi" : limitMiB + "Mi";
    }

    private long percent(int percent) {
        return heapBytes / 100 * percent;
    }
}
