package io.plimsoll.lab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The scheduler's word on one pod, in a form that a recording, the real scheduler and an answer of ours all take. */
public record Decision(
        List<String> feasible,
        Map<String, Map<String, Long>> scores,
        String message,
        String nominated,
        List<String> victims) {
    /** The scheduler scores nothing unless two nodes are feasible, and leaves out the plugins that have nothing to say. */
    public Decision {
        Map<String, Map<String, Long>> told = new TreeMap<>();
        if (feasible.size() > 1) {
            scores.forEach((node, byPlugin) -> {
                told.put(node, new TreeMap<>(byPlugin));
                told.get(node).values().removeIf(score -> score == 0);
            });
        }
        scores = told;
        feasible = feasible.stream().sorted().toList();
        victims = victims.stream().sorted().toList();
        message = firstSentence(message);
    }

    /** What follows it is the scheduler's account of its preemption. */
    public static String firstSentence(String message) {
        return message.replaceFirst("\\. .*", ".");
    }

    /** From one workload of an answer with {@code explain=true}. */
    public static Decision ofAnswer(JsonNode workload) {
        Map<String, Map<String, Long>> scores = new HashMap<>();
        workload.get("nodes")
                .valueStream()
                .filter(node -> node.get("feasible").asBoolean())
                .forEach(node -> {
                    scores.put(node.get("name").asText(), numbers(node.get("scores")));
                    assertThat(node.get("score").asLong())
                            .isEqualTo(node.get("scores")
                                    .valueStream()
                                    .mapToLong(JsonNode::asLong)
                                    .sum());
                });
        return of(List.copyOf(scores.keySet()), scores, workload);
    }

    public static Decision ofRecording(JsonNode recorded) {
        Map<String, Map<String, Long>> scores = new HashMap<>();
        recorded.path("pluginScores").forEachEntry((node, byPlugin) -> scores.put(node, numbers(byPlugin)));
        return of(texts(recorded.get("feasible")), scores, recorded);
    }

    private static Decision of(List<String> feasible, Map<String, Map<String, Long>> scores, JsonNode rest) {
        return new Decision(
                feasible,
                scores,
                rest.path("message").asText(""),
                rest.at("/preemption/node").asText(""),
                texts(rest.at("/preemption/victims")));
    }

    private static Map<String, Long> numbers(JsonNode object) {
        return object.propertyStream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().asLong()));
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }
}
