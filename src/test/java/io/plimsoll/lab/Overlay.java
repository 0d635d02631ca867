package io.plimsoll.lab;

import java.nio.file.Path;
import java.util.stream.Stream;

/** A user's kustomization: our base and some of our components. */
public final class Overlay {
    private Overlay() {}

    public static Path of(String... components) {
        Path folder = Child.folder("overlay");
        Path manifests = folder.relativize(Path.of("kubernetes").toAbsolutePath());
        Child.write(
                folder.resolve("kustomization.yaml"),
                "resources: [%s/base]\ncomponents: %s\n"
                        .formatted(
                                manifests,
                                Stream.of(components)
                                        .map(name -> manifests + "/components/" + name)
                                        .toList()));
        return folder;
    }
}
