package io.plimsoll.engine.cel;

/** The expression is outside the subset that Plimsoll evaluates, or costs too much. Its result is unknown. */
public final class NotEvaluatedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** {@code why} continues a sentence about the expression, such as "it uses the function format". */
    NotEvaluatedException(String why) {
        super(why, null, false, false);
    }
}
