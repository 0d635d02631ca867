package io.plimsoll.lab;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;

/** Finds Kubernetes' own programs: in KUBEBUILDER_ASSETS, on the PATH, or else installed from conda-forge. */
public final class KubeBinaries {
    private static final String VERSION = "1.34.3";
    private static final Path INSTALLED = Path.of(System.getProperty("user.home"), ".cache", "plimsoll", VERSION);
    private static boolean triedToInstall;

    private KubeBinaries() {}

    /** Skips the calling test if the program cannot be had, or fails it where CI is true. */
    public static synchronized String find(String program) {
        if (lookUp(program).isEmpty() && !triedToInstall) {
            triedToInstall = true;
            lookUp("micromamba").ifPresent(KubeBinaries::install);
        }
        return lookUp(program).orElseGet(() -> missing(program));
    }

    private static Optional<String> lookUp(String program) {
        List<String> folders = new ArrayList<>();
        Optional.ofNullable(System.getenv("KUBEBUILDER_ASSETS")).ifPresent(folders::add);
        folders.addAll(Arrays.asList(System.getenv("PATH").split(File.pathSeparator, -1)));
        folders.add(INSTALLED.resolve("bin").toString());
        return folders.stream()
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .map(Path::toString)
                .findFirst();
    }

    private static void install(String micromamba) {
        System.err.println("Installing Kubernetes " + VERSION + " and etcd from conda-forge into " + INSTALLED);
        List<String> command = new ArrayList<>(List.of(micromamba, "create", "-y", "-q", "-p", INSTALLED.toString()));
        command.addAll(
                List.of("-c", "conda-forge", "kubernetes-server=" + VERSION, "kubernetes-client=" + VERSION, "etcd"));
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            process.getInputStream().transferTo(System.err);
            process.waitFor();
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException("micromamba did not run", failure);
        }
    }

    private static String missing(String program) {
        String message =
                "There is no " + program + ". Put it in KUBEBUILDER_ASSETS or on the PATH, or install micromamba.";
        if ("true".equals(System.getenv("CI"))) {
            throw new AssertionError(message);
        }
        String banner = "!".repeat(100);
        System.err.printf("%s%nSKIPPING TESTS AGAINST A REAL API SERVER. %s%n%s%n", banner, message, banner);
        return Assumptions.abort(message);
    }
}
