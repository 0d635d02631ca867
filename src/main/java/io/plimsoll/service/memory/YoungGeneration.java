package io.plimsoll.service.memory;

import io.quarkus.runtime.ImageMode;
import org.graalvm.nativeimage.RuntimeOptions;

/** Sizes the native executable's young generation. A JVM's is left as it is. */
public final class YoungGeneration {
    private static final String OPTION = "MaximumYoungGenerationSizePercent";

    private YoungGeneration() {}

    /**
     * Reading a whole cluster makes gigabytes of garbage, and a larger young generation is collected less often. It is
     * always resident, so it shrinks again after the work.
     */
    public static void enlargedDuring(Runnable work) {
        if (!ImageMode.current().isNativeImage()) {
            work.run();
            return;
        }
        Integer usual = RuntimeOptions.get(OPTION);
        RuntimeOptions.set(OPTION, Math.max(usual, HeapSize.YOUNG_PERCENT + HeapSize.GARBAGE_PERCENT));
        work.run();
        RuntimeOptions.set(OPTION, usual);
    }
}
