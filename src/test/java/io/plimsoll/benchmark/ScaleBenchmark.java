package io.plimsoll.benchmark;

import io.plimsoll.lab.ControlPlane;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Measures the native executable at each given size, and how its times grow. See docs/performance.md. */
public final class ScaleBenchmark {
    private ScaleBenchmark() {}

    /** Each argument is NODES:HEAP:MINUTES, such as {@code 5000:384m:10}. The minutes are those of churn. */
    public static void main(String[] sizes) throws InterruptedException {
        System.setProperty("lab.patience-seconds", "600");
        System.setProperty("http.maxConnections", "100");
        System.out.println("The targets are meant for 5000 nodes.");
        List<Report> reports = new ArrayList<>();
        for (String size : sizes) {
            String[] parts = size.split(":", -1);
            reports.add(measure(new Fleet(Integer.parseInt(parts[0])), command(parts[1]), Integer.parseInt(parts[2])));
        }
        if (reports.size() > 1) {
            reports.get(reports.size() - 1).judgeGrowthFrom(reports.get(0));
        }
        reports.forEach(Report::printMissed);
    }

    private static Report measure(Fleet fleet, List<String> command, int churnMinutes) throws InterruptedException {
        Report report = new Report(fleet.nodes());
        long startedAt = System.nanoTime();
        try (ControlPlane plane = ControlPlane.start()) {
            plane.stopServer();
            Churn churn = new Churn(fleet, fleet.fill(plane.storage()), plane.storage());
            report.note("etcd is filled after, s", (System.nanoTime() - startedAt) / 1e9);
            plane.startServer();
            report.note("the API server is ready after, s", (System.nanoTime() - startedAt) / 1e9);
            new Run(plane, fleet, churn, report).measure(command, churnMinutes);
        }
        return report;
    }

    /** A jar in place of the executable is for trying the benchmark itself. */
    static List<String> command(String heap) {
        String executable = System.getProperty("native.image.path", "target/plimsoll-runner");
        return executable.endsWith(".jar")
                ? List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + heap,
                        "-jar",
                        executable)
                : List.of(executable, "-Xmx" + heap);
    }
}
