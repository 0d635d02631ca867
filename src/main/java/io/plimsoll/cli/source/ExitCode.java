package io.plimsoll.cli.source;

/** These are part of the public interface. */
public enum ExitCode {
    /** The question is answered, and a gate passes. */
    DONE(0),
    /** The gate fails, the manifests do not fit, or an upgrade does not survive. */
    FAIL(1),
    BAD_INPUT(2),
    /** The gate's verdict is Unknown, or there is no answer. */
    UNKNOWN(3);

    private final int number;

    ExitCode(int number) {
        this.number = number;
    }

    public int number() {
        return number;
    }
}
