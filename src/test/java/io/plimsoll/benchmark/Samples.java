package io.plimsoll.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Measurements in milliseconds, from any thread. */
final class Samples {
    private final List<Double> millis = new ArrayList<>();

    static Samples of(int rounds, IntConsumer action) {
        Samples samples = new Samples();
        IntStream.range(0, rounds).forEach(round -> samples.time(() -> action.accept(round)));
        return samples;
    }

    void time(Runnable action) {
        long startedAt = System.nanoTime();
        action.run();
        add((System.nanoTime() - startedAt) / 1e6);
    }

    synchronized void add(double sample) {
        millis.add(sample);
    }

    synchronized int count() {
        return millis.size();
    }

    double median() {
        return quantile(0.5);
    }

    synchronized double quantile(double share) {
        return millis.stream()
                .sorted()
                .skip((long) (share * (millis.size() - 1)))
                .findFirst()
                .orElse(Double.NaN);
    }
}
