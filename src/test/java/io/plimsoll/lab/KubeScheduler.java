package io.plimsoll.lab;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The real kube-scheduler. Only its log tells the scores. */
public final class KubeScheduler implements AutoCloseable {
    private static final Pattern SCORE =
            Pattern.compile("Plugin scored node for pod.* plugin=\"(\\w+)\" node=\"([^\"]+)\" score=(\\d+)");
    private static final Pattern CHOSEN =
            Pattern.compile("\"(?:Attempting to bind pod to node|AssumePodVolumes)\".* node=\"([^\"]+)\"");
    private static final Pattern UNABLE = Pattern.compile("Unable to schedule pod.* err=(\".*\")");
    private static final Pattern CANDIDATE = Pattern.compile("[Pp]reempt.* victim=\"([^\"]+)\".* node=\"([^\"]+)\"");

    private final Loader loader;
    private final Child process;

    /** It reads all that exists before it schedules anything. */
    public KubeScheduler(ControlPlane plane, Path config) {
        loader = new Loader(plane.admin());
        process = new Child(
                List.of(
                        KubeBinaries.find("kube-scheduler"),
                        "--config=" + config,
                        "--secure-port=0",
                        // It can miss the event that would make it try a pod again, and would then wait for five
                        // minutes.
                        "--pod-max-in-unschedulable-pods-duration=1s",
                        "-v=10"),
                Map.of());
    }

    /** Creates the pod, and tells of its first scheduling cycle. */
    public Decision verdictOn(JsonNode pod) {
        loader.create(pod);
        if (pod.at("/spec/schedulingGates").isArray()) {
            return new Decision(
                    List.of(),
                    Map.of(),
                    stored(pod).at("/status/conditions/0/message").asText(),
                    "",
                    List.of());
        }
        process.awaitUntil(
                () -> !found(CHOSEN, pod).isEmpty() || !found(UNABLE, pod).isEmpty());
        if (found(UNABLE, pod).isEmpty()) {
            Map<String, Map<String, Long>> scores = new HashMap<>();
            scores.put(found(CHOSEN, pod).get(0).group(1), new HashMap<>());
            found(SCORE, pod)
                    .forEach(score -> scores.computeIfAbsent(score.group(2), node -> new HashMap<>())
                            .put(score.group(1), Long.parseLong(score.group(3))));
            return new Decision(List.copyOf(scores.keySet()), scores, "", "", List.of());
        }
        String message = Http.parse(found(UNABLE, pod).get(0).group(1)).asText();
        process.awaitUntil(() -> stored(pod).at("/status/conditions").isArray());
        String nominated = stored(pod).at("/status/nominatedNodeName").asText();
        // The victims are evicted in the background.
        process.awaitUntil(() -> nominated.isEmpty() || process.log().contains("Async Preemption finished completely"));
        return new Decision(
                List.of(),
                Map.of(),
                message,
                nominated,
                found(CANDIDATE, pod).stream()
                        .map(victim -> victim.group(1))
                        .distinct()
                        .toList());
    }

    public JsonNode stored(JsonNode pod) {
        return loader.admin().get(Loader.pathOf(pod)).ok();
    }

    private List<MatchResult> found(Pattern pattern, JsonNode pod) {
        String name = "\"default/" + pod.at("/metadata/name").asText() + "\"";
        return process.log()
                .lines()
                .filter(line -> line.contains(name))
                .flatMap(line -> pattern.matcher(line).results())
                .toList();
    }

    @Override
    public void close() {
        process.close();
    }
}
