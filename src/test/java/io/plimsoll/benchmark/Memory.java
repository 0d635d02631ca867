package io.plimsoll.benchmark;

import io.plimsoll.lab.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A process's resident memory, in MiB. Both are NaN once it has exited. */
record Memory(double resident, double peak) {

    static Memory of(Child process) {
        try {
            List<String> status = Files.readAllLines(Path.of("/proc/" + process.pid() + "/status"));
            return new Memory(mebibytes(status, "VmRSS"), mebibytes(status, "VmHWM"));
        } catch (IOException exited) {
            return new Memory(Double.NaN, Double.NaN);
        }
    }

    private static double mebibytes(List<String> status, String field) {
        return status.stream()
                .filter(line -> line.startsWith(field))
                .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
                .findFirst()
                .orElse(Double.NaN);
    }
}
