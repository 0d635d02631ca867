package io.plimsoll.benchmark;

import io.plimsoll.lab.Command;
import io.plimsoll.lab.ControlPlane;
import io.plimsoll.lab.KubeBinaries;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times whole commands of the native executable, and kubectl beside them. See docs/performance.md. */
public final class CommandBenchmark {
    private static final int ROUNDS = 11;

    private CommandBenchmark() {}

    /** The argument is the kubeconfig of a cluster to measure on. Without one, a cluster of 500 nodes is generated. */
    public static void main(String[] arguments) {
        if (arguments.length > 0) {
            measure(Path.of(arguments[0]).toAbsolutePath());
            return;
        }
        try (ControlPlane plane = ControlPlane.start()) {
            plane.stopServer();
            new Fleet(500).fill(plane.storage());
            plane.startServer();
            measure(plane.adminKubeconfig());
        }
    }

    /** The commands take turns, so that a slow moment hits them all. */
    private static void measure(Path kubeconfig) {
        String plimsoll = Path.of(System.getProperty("native.image.path", "target/plimsoll-runner"))
                .toAbsolutePath()
                .toString();
        Command runner = Command.inNewFolder().with("KUBECONFIG", kubeconfig);
        Map<List<String>, List<Double>> seconds = new LinkedHashMap<>();
        List<List<String>> commands = List.of(
                List.of(plimsoll, "nodes", "--sample"),
                List.of(plimsoll, "gate", "--sample", "--allow-sample", "--skip", "zones"),
                List.of(plimsoll, "nodes"),
                List.of(KubeBinaries.find("kubectl"), "get", "nodes,pods", "-A", "--cache-dir=kubectl-cache"));
        for (int round = 0; round < ROUNDS; round++) {
            for (List<String> command : commands) {
                long start = System.nanoTime();
                runner.run(command).exitsWith(0);
                seconds.computeIfAbsent(command, first -> new ArrayList<>()).add((System.nanoTime() - start) / 1e9);
            }
        }
        seconds.forEach((command, times) -> {
            times.sort(null);
            System.out.printf(
                    "median %.3f s, longest %.3f s: %s%n",
                    times.get(ROUNDS / 2), times.get(ROUNDS - 1), String.join(" ", command.subList(1, command.size())));
        });
    }
}
