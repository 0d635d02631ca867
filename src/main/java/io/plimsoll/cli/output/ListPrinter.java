package io.plimsoll.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.model.quantity.ResourceNames;

/** Prints the lists of nodes, zones, evictions, pods and findings. */
public final class ListPrinter {
    private ListPrinter() {}

    public static void nodes(JsonNode list, Terminal terminal) {
        new Table()
                .column("NAME", "name")
                .column("VERDICT", "verdict")
                .column("SCHEDULABLE", "schedulable")
                .column("ZONE", "zone")
                .column("POOL", "pool")
                .column("CPU FREE", node -> free(node, ResourceNames.CPU))
                .column("MEMORY FREE", node -> free(node, ResourceNames.MEMORY))
                .column(
                        "PODS",
                        node -> node.at("/requested/pods").asInt() + "/"
                                + node.at("/allocatable/pods").asInt())
                .column("FAILING", "failing")
                .column("WARNING", "warning")
                .print(terminal, list.path("items"), "No nodes found.");
    }

    private static String free(JsonNode node, String resource) {
        return Table.amount(resource, node.path("free").path(resource));
    }

    public static void zones(JsonNode list, Terminal terminal) {
        zoneTable().column("REASON", "reason").print(terminal, list.path("items"), "No zones found.");
    }

    static Table zoneTable() {
        return new Table()
                .column("REGION", "region")
                .column("ZONE", "zone")
                .column("STATE", "state")
                .column("NODES", "size")
                .column("UNHEALTHY", "unhealthy");
    }

    public static void evictions(JsonNode list, Terminal terminal) {
        new Table()
                .column("NAMESPACE", "namespace")
                .column("POD", "pod")
                .column("OWNER", "owner")
                .column("NODE", "node")
                .column("STATE", "state")
                .column("NOT BEFORE", "notBefore")
                .column("EXPECTED BY", "expectedBy")
                .print(terminal, list.path("items"), "No evictions found.");
        terminal.each("Warning: ", list.path("warnings"));
    }

    public static void pods(JsonNode list, Terminal terminal) {
        new Table()
                .column("NAMESPACE", "namespace")
                .column("NAME", "name")
                .column("READY", "ready")
                .column("STATUS", ListPrinter::podStatus)
                .column("RESTARTS", "restarts")
                .column("NODE", "node")
                .column("PROBLEMS", pod -> Table.text(pod.path("problemCodes")) + uncertainty(pod))
                .print(terminal, list.path("items"), "No pods found.");
        terminal.each("Warning: ", list.path("warnings"));
    }

    static String podStatus(JsonNode pod) {
        return pod.path("terminating").asBoolean()
                ? "Terminating"
                : pod.path("phase").asText();
    }

    static String uncertainty(JsonNode podOrProblem) {
        return podOrProblem.path("uncertain").asBoolean() ? " (uncertain)" : "";
    }

    /** A finding's sentences are too long for a column. */
    public static void findings(JsonNode list, Terminal terminal) {
        if (list.path("items").isEmpty()) {
            terminal.remark("No findings.");
        }
        for (JsonNode finding : list.path("items")) {
            terminal.line("%-7s   %s   %s"
                    .formatted(
                            finding.path("severity").asText(),
                            finding.path("code").asText(),
                            finding.path("subject").asText()));
            terminal.line("  " + finding.path("message").asText());
            if (finding.path("count").asInt() > 1) {
                terminal.line("  Affected: " + affected(finding));
            }
            terminal.line("  Fix: " + finding.path("fix").asText());
            terminal.blankLine();
        }
        if (list.path("ignored").asInt() > 0) {
            terminal.line("Findings that are set to be ignored: "
                    + list.path("ignored").asInt());
        }
        terminal.each("Not checked: ", list.path("unchecked"));
        terminal.each("Warning: ", list.path("warnings"));
    }

    /** The subject is only the first of them. */
    private static String affected(JsonNode finding) {
        int count = finding.path("count").asInt();
        JsonNode nodes = finding.path("nodes");
        if (nodes.isEmpty()) {
            return count + " pods";
        }
        return count + " nodes: " + Table.text(nodes)
                + (count > nodes.size() ? " + " + (count - nodes.size()) + " more" : "");
    }
}
