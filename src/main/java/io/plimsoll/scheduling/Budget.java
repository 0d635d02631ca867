package io.plimsoll.scheduling;

import java.util.function.BooleanSupplier;

/** The time that one request may take. The rules have no clock, so they ask. */
public record Budget(BooleanSupplier spent) {
    public static final class ExceededException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        ExceededException() {
            super(null, null, false, false);
        }
    }

    public void check() {
        if (spent.getAsBoolean()) {
            throw new ExceededException();
        }
    }
}
