package io.plimsoll.benchmark;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Prints each figure of one size as soon as it is measured, and remembers what was missed. */
final class Report {
    private static final double MAX_GROWTH = 10;

    private final int nodes;
    private final Map<String, Double> times = new LinkedHashMap<>();
    private final List<String> missed = new ArrayList<>();

    Report(int nodes) {
        this.nodes = nodes;
    }

    void note(String figure, double value) {
        print(figure, value, "");
    }

    /** A figure that could not be measured is NaN, and misses its target. */
    void judge(String figure, double value, double atMost) {
        boolean isMet = value <= atMost;
        print(figure, value, "at most %-7s %s".formatted(plain(atMost), isMet ? "met" : "MISSED"));
        if (!isMet) {
            missed.add(figure);
        }
    }

    /** Its growth with the cluster's size will be judged. */
    void keepTime(String what, double millis) {
        times.put(what, millis);
    }

    void fail(String what, Throwable failure) {
        String cause = String.valueOf(failure).replaceAll("\\s+", " ");
        print(what, Double.NaN, "MISSED: " + cause.substring(0, Math.min(300, cause.length())));
        missed.add(what);
    }

    void judgeGrowthFrom(Report smaller) {
        smaller.times.forEach((what, first) -> judge(
                "growth from " + smaller.nodes + " nodes: " + what,
                times.getOrDefault(what, Double.NaN) / first,
                MAX_GROWTH));
    }

    void printMissed() {
        System.out.printf("%5d nodes  missed: %s%n", nodes, missed.isEmpty() ? "nothing" : String.join("; ", missed));
    }

    private void print(String figure, double value, String verdict) {
        String number = Double.isNaN(value) ? "-" : value < 10 ? "%.3f".formatted(value) : "%.1f".formatted(value);
        System.out.printf("%5d nodes  %-66s %10s  %s%n", nodes, figure, number, verdict);
    }

    private static String plain(double target) {
        return String.valueOf(target).replaceFirst("\\.0$", "");
    }
}
