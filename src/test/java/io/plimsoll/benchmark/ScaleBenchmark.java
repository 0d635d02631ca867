package io.plimsoll.benchmark;

import io.plimsoll.lab.ControlPlane;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Measures the native executable at each given size, and how its figures grow. See docs/performance.md. */
public final class ScaleBenchmark {
    private ScaleBenchmark() {}

    /** Each argument is NODES:HEAP:MINUTES, such as {@code 5000:268m:10}. The minutes are those of churn. */
    public static void main(String[] sizes) throws InterruptedException {
        System.setProperty("lab.patience-seconds", "900");
        System.setProperty("http.maxConnections", "100");
        String executable = System.getProperty("native.image.path", "target/plimsoll-runner");
        List<Map<String, Double>> runs = new ArrayList<>();
        for (String size : sizes) {
            String[] parts = size.split(":", -1);
            Fleet fleet = new Fleet(Integer.parseInt(parts[0]));
            try (ControlPlane plane = ControlPlane.start()) {
                plane.stopServer();
                fleet.fill(plane.storage());
                plane.startServer();
                runs.add(new Run(plane, fleet)
                        .measure(List.of(executable, "-Xmx" + parts[1]), Integer.parseInt(parts[2])));
            }
        }
        if (runs.size() > 1) {
            Map<String, Double> last = runs.get(runs.size() - 1);
            runs.get(0)
                    .forEach((figure, first) -> System.out.printf(
                            "last / first %-52s %10.1f%n", figure, last.getOrDefault(figure, Double.NaN) / first));
        }
    }
}
