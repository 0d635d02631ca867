package io.plimsoll.decode.document;

/** Is told what a body takes while it is being read, and throws to stop the reading. */
@FunctionalInterface
public interface ReadingBudget {
    ReadingBudget UNLIMITED = (whileReading, untilAnswered) -> {};

    /** Both are estimates of heap, in bytes, and add to those of earlier calls. */
    void charge(long whileReading, long untilAnswered);
}
