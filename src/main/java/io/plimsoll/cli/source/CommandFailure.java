package io.plimsoll.cli.source;

import io.plimsoll.decode.document.InvalidInputException;
import io.plimsoll.model.RefusedException;
import io.plimsoll.service.query.NoAnswerException;
import io.quarkus.runtime.configuration.ConfigurationException;
import io.smallrye.config.ConfigValidationException;
import java.io.IOException;

/** Ends a command without an answer. The message is for the user. */
public final class CommandFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ExitCode exitCode;

    public CommandFailure(ExitCode exitCode, String message) {
        super(message, null, false, false);
        this.exitCode = exitCode;
    }

    public static CommandFailure badInput(String message) {
        return new CommandFailure(ExitCode.BAD_INPUT, message);
    }

    /** An unexpected failure is never 1, which a pipeline would take for the gate's verdict. */
    public static CommandFailure of(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof CommandFailure explained) {
            return explained;
        }
        if (failure instanceof NoAnswerException none) {
            return switch (none.reason()) {
                case NOT_FOUND, AMBIGUOUS, WRONG_STATE, TOO_LARGE -> badInput(message);
                case NOT_SYNCED, BUSY, OUT_OF_TIME, HEAP_FULL -> new CommandFailure(ExitCode.UNKNOWN, message);
            };
        }
        if (failure instanceof InvalidInputException
                || failure instanceof RefusedException
                || failure instanceof ConfigurationException
                || failure instanceof ConfigValidationException) {
            return badInput(message);
        }
        if (failure instanceof IOException) {
            return new CommandFailure(ExitCode.UNKNOWN, message);
        }
        return failure.getCause() != null
                ? of(failure.getCause())
                : new CommandFailure(ExitCode.UNKNOWN, "This is an internal error in Plimsoll: " + failure);
    }

    public ExitCode exitCode() {
        return exitCode;
    }
}
