package io.plimsoll.model.pod;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The times in which replicas differ. They are whole seconds, as the API server stores them, and need no objects. */
public record PodTimes(long created, long started, long readyChanged) {
    private static final long UNKNOWN = Long.MIN_VALUE;
    static final PodTimes NONE = new PodTimes(UNKNOWN, UNKNOWN, UNKNOWN);

    public static PodTimes of(@Nullable Instant created, @Nullable Instant started, @Nullable Instant readyChanged) {
        return new PodTimes(seconds(created), seconds(started), seconds(readyChanged));
    }

    PodTimes onlyCreation() {
        return created == UNKNOWN ? NONE : new PodTimes(created, UNKNOWN, UNKNOWN);
    }

    static @Nullable Instant instant(long seconds) {
        return seconds == UNKNOWN ? null : Instant.ofEpochSecond(seconds);
    }

    private static long seconds(@Nullable Instant time) {
        return time == null ? UNKNOWN : time.getEpochSecond();
    }
}
