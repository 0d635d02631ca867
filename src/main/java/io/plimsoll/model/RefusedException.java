package io.plimsoll.model;

/** The input is well-formed, but Kubernetes would refuse it. The message is for the user. */
public final class RefusedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public RefusedException(String message) {
        super(message);
    }
}
