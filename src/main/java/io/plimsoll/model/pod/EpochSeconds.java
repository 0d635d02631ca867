package io.plimsoll.model.pod;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A time in four bytes: whole seconds, as the API server stores them, from 1970 until 2106. A time outside these years
 * becomes the nearest one within them.
 */
public final class EpochSeconds {
    static final int UNKNOWN = -1;

    private static final long LATEST = Integer.toUnsignedLong(UNKNOWN) - 1;

    private EpochSeconds() {}

    public static int of(@Nullable Instant time) {
        return time == null ? UNKNOWN : (int) Math.max(0, Math.min(LATEST, time.getEpochSecond()));
    }

    static @Nullable Instant toInstant(int seconds) {
        return seconds == UNKNOWN ? null : Instant.ofEpochSecond(Integer.toUnsignedLong(seconds));
    }
}
