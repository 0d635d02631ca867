package io.plimsoll.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;

/** Prints the order in which a node's pods stop in a graceful shutdown. */
final class ShutdownPrinter {

    private ShutdownPrinter() {}

    static void print(JsonNode shutdown, Terminal terminal) {
        terminal.blankLine();
        if (!shutdown.has("enabled")) {
            terminal.line("Graceful shutdown: unknown");
            return;
        }
        if (!shutdown.path("enabled").asBoolean()) {
            terminal.line("Graceful shutdown: off, so the kubelet does not stop pods when the machine shuts down");
            return;
        }
        ArrayNode rows = JsonNodeFactory.instance.arrayNode();
        int step = 0;
        for (JsonNode group : shutdown.path("order")) {
            step++;
            for (JsonNode pod : group.path("pods")) {
                rows.addObject()
                        .put("step", step)
                        .put("startsBy", group.path("startsBySeconds").asLong())
                        .set("pod", pod);
            }
        }
        terminal.line("Graceful shutdown: on");
        new Table()
                .column("ORDER", "step")
                .column("STARTS BY", row -> row.path("startsBy").asText() + " s")
                .column("NAMESPACE", row -> row.at("/pod/namespace").asText())
                .column("POD", row -> row.at("/pod/name").asText())
                .column("PRIORITY", row -> row.at("/pod/priority").asText())
                .column("TIME TO STOP", row -> timeOf(row.path("pod")))
                .print(terminal, rows, "The node has no pods to stop.");
        terminal.each("Not checked: ", shutdown.path("unchecked"));
    }

    private static String timeOf(JsonNode pod) {
        String seconds = pod.path("seconds").asText() + " s";
        return pod.path("cutShort").asBoolean()
                ? seconds + " of its "
                        + pod.path("terminationGracePeriodSeconds").asText() + " s"
                : seconds;
    }
}
