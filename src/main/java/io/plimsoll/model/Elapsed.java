package io.plimsoll.model;

import java.time.Duration;

/** How long something has lasted, for a message. */
public final class Elapsed {
    private Elapsed() {}

    /** Seconds up to ten minutes, because Kubernetes' timeouts are given in them. Longer times are rounded down. */
    public static String inWords(Duration time) {
        if (time.toSeconds() <= 600) {
            return time.toSeconds() + " s";
        }
        if (time.toHours() < 2) {
            return time.toMinutes() + " minutes";
        }
        return time.toDays() < 2 ? time.toHours() + " hours" : time.toDays() + " days";
    }
}
