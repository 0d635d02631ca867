package io.plimsoll.service.query;

/** Thrown when a valid question cannot be answered. The message is for the user. */
public final class NoAnswerException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The web layer maps each reason to an HTTP status, and the command line maps it to an exit code. */
    public enum Reason {
        /** The first sync is not complete. */
        NOT_SYNCED,
        NOT_FOUND,
        /** Several objects have the name. */
        AMBIGUOUS,
        /** The object exists, but the question does not apply to it in its present state. */
        WRONG_STATE,
        /** Too many costly questions are being answered. The same one may work in a moment. */
        BUSY,
        OUT_OF_TIME,
        /** The heap has no room for the work. */
        HEAP_FULL,
        TOO_LARGE
    }

    private final Reason reason;

    public NoAnswerException(Reason reason, String message) {
        super(message, null, false, false);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
