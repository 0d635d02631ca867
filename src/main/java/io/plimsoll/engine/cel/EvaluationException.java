package io.plimsoll.engine.cel;

/** An error that Kubernetes' own CEL has too, such as a key that is not in a map. */
public final class EvaluationException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    EvaluationException(String message) {
        super(message, null, false, false);
    }

    static EvaluationException noSuchOverload() {
        return new EvaluationException("no such overload");
    }
}
