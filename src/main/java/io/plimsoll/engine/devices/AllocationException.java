package io.plimsoll.engine.devices;

/** An error with which the scheduler ends a pod's attempt on all nodes. The message is the scheduler's. */
public final class AllocationException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String detail;
    private final String fix;

    AllocationException(String message, String detail, String fix) {
        super(message, null, false, false);
        this.detail = detail;
        this.fix = fix;
    }

    public String detail() {
        return detail;
    }

    public String fix() {
        return fix;
    }
}
