package io.plimsoll.decode.object;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.decode.document.Field;
import io.plimsoll.model.pod.ScaleDownRules;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the annotations and the volumes by which a pod keeps an autoscaler from removing its node. */
final class ScaleDownRulesReader {

    private static final Pattern DURATION = Pattern.compile("(?:\\d{1,9}(?:\\.\\d{1,9})?[hms]){1,3}");
    private static final Pattern PART = Pattern.compile("([\\d.]+)([hms])");

    private ScaleDownRulesReader() {}

    static ScaleDownRules read(Field pod) {
        Set<String> safeVolumes = Stream.of(
                        annotation(pod, ScaleDownRules.SAFE_LOCAL_VOLUMES).split(","))
                .collect(Collectors.toSet());
        String doNotDisrupt = annotation(pod, ScaleDownRules.DO_NOT_DISRUPT);
        String safeToEvict = annotation(pod, ScaleDownRules.SAFE_TO_EVICT);
        return new ScaleDownRules(
                doNotDisrupt.equals("true")
                        ? ScaleDownRules.FOR_EVER
                        : duration(doNotDisrupt).orElse(null),
                List.of("true", "false").contains(safeToEvict) ? Boolean.valueOf(safeToEvict) : null,
                pod.get("spec").get("volumes").elements().stream()
                        .map(Field::content)
                        .filter(ScaleDownRulesReader::isLocal)
                        .map(volume -> volume.path("name").asText())
                        .filter(name -> !safeVolumes.contains(name))
                        .toList());
    }

    /** The annotations that {@link #read} uses. */
    static List<String> annotationsOf(Field pod) {
        return ScaleDownRules.ANNOTATIONS.stream()
                .map(name -> annotation(pod, name))
                .toList();
    }

    /** A duration in Go's syntax, such as {@code 1h30m}. Empty for any other text. */
    static Optional<Duration> duration(String text) {
        if (text.isEmpty() || !DURATION.matcher(text).matches()) {
            return Optional.empty();
        }
        double seconds = PART.matcher(text)
                .results()
                .mapToDouble(part -> Double.parseDouble(part.group(1))
                        * switch (part.group(2)) {
                            case "h" -> 3600;
                            case "m" -> 60;
                            default -> 1;
                        })
                .sum();
        return Optional.of(Duration.ofSeconds(Math.round(seconds)));
    }

    private static boolean isLocal(JsonNode volume) {
        return volume.hasNonNull("hostPath")
                || (volume.hasNonNull("emptyDir")
                        && !volume.path("emptyDir").path("medium").asText().equals("Memory"));
    }

    private static String annotation(Field pod, String name) {
        return pod.content().path("metadata").path("annotations").path(name).asText("");
    }
}
