package io.plimsoll.service.memory;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.Objects;
import java.util.Set;

/** The process's garbage collector. It is polled, because the native executable sends no notifications by default. */
class GarbageCollector {
    /** The native executable's, and those of the JVM's serial, parallel, G1 and Z collectors. */
    private static final Set<String> FULL_COLLECTORS =
            Set.of("complete scavenger", "MarkSweepCompact", "PS MarkSweep", "G1 Old Generation", "ZGC Major Cycles");

    long fullCollections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> FULL_COLLECTORS.contains(collector.getName()))
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .sum();
    }

    /** Just after a full collection this is what is live. Later collections add garbage that they have promoted. */
    long bytesAfterLastCollection() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(MemoryPoolMXBean::getCollectionUsage)
                .filter(Objects::nonNull)
                .mapToLong(MemoryUsage::getUsed)
                .sum();
    }

    void collect() {
        System.gc();
    }
}
