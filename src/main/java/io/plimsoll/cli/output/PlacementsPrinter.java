package io.plimsoll.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Prints whether manifests fit, where, and why not. */
public final class PlacementsPrinter {
    private static final int MAX_NODES_NAMED = 4;

    private PlacementsPrinter() {}

    public static void print(JsonNode placements, Terminal terminal) {
        Table table = new Table()
                .column("NAMESPACE", "namespace")
                .column("WORKLOAD", PlacementsPrinter::name)
                .column("FITS", "fits")
                .column(
                        "PLACED",
                        workload -> workload.path("placed").asInt() + "/"
                                + workload.path("replicas").asInt());
        if (placements.path("workloads").valueStream().anyMatch(workload -> workload.has("maxReplicas"))) {
            table.column("MAX REPLICAS", "maxReplicas");
        }
        if (!placements.path("workloads").isEmpty()) {
            table.column("NODES", PlacementsPrinter::nodes).print(terminal, placements.path("workloads"));
        }
        placements.path("workloads").forEach(workload -> explain(workload, terminal));
        terminal.blankLine();
        terminal.each("Refused: ", placements.path("refusals"));
        terminal.each("Warning: ", placements.path("warnings"));
        terminal.each("Not evaluated: ", placements.path("unchecked"));
        terminal.each("Not checked: ", placements.path("notChecked"));
        terminal.line(conclusion(placements));
    }

    private static String conclusion(JsonNode placements) {
        if (!placements.path("refusals").isEmpty()) {
            return "kubectl apply would refuse the manifests.";
        }
        if (placements.path("fits").asBoolean()) {
            return "The manifests fit.";
        }
        return placements
                        .path("workloads")
                        .valueStream()
                        .allMatch(workload -> workload.path("fits").asBoolean())
                ? "The new pods would fit once the old ones are gone, but an update would stall before that."
                : "The manifests do not fit.";
    }

    private static String name(JsonNode workload) {
        return workload.path("kind").asText() + "/" + workload.path("name").asText();
    }

    private static String nodes(JsonNode workload) {
        JsonNode placements = workload.path("placements");
        String named = placements
                .valueStream()
                .limit(MAX_NODES_NAMED)
                .map(placement -> placement.path("node").asText())
                .collect(Collectors.joining(","));
        int more = placements.size() - MAX_NODES_NAMED;
        return placements.isEmpty() ? Table.text(placements) : named + (more > 0 ? " + " + more + " more" : "");
    }

    private static void explain(JsonNode workload, Terminal terminal) {
        List<String> lines = new ArrayList<>();
        add(lines, "", workload.path("message"));
        workload.path("startFailures").forEach(failure -> add(lines, "", failure.path("message")));
        add(lines, "Update: ", workload.at("/rollout/message"));
        workload.at("/preemption/victims").forEach(victim -> add(lines, "Would preempt: ", victim));
        JsonNode scaleUp = workload.path("scaleUp");
        add(lines, "New node: " + scaleUp.path("answer").asText() + ". ", scaleUp.path("reason"));
        add(lines, "Fix: ", workload.path("smallestChange"));
        workload.path("warnings").forEach(warning -> add(lines, "Warning: ", warning));
        workload.path("unchecked").forEach(unchecked -> add(lines, "Not evaluated: ", unchecked));
        if (!lines.isEmpty()) {
            terminal.blankLine();
            terminal.line(name(workload) + ":");
            // The message repeats the first start failure if all pods are placed.
            lines.stream().distinct().forEach(line -> terminal.line("  " + line));
        }
        new Table()
                .column("NODE", "name")
                .column("FEASIBLE", "feasible")
                .column("BLOCKED BY", PlacementsPrinter::blockers)
                .printAsSection(terminal, "Nodes for " + name(workload) + ":", workload.path("nodes"));
    }

    private static String blockers(JsonNode node) {
        return node.path("blockers")
                .valueStream()
                .map(blocker -> blocker.path("reason").asText()
                        + (blocker.has("detail") ? " (" + blocker.path("detail").asText() + ")" : ""))
                .collect(Collectors.joining("; "));
    }

    private static void add(List<String> lines, String label, JsonNode text) {
        if (text.isTextual()) {
            lines.add(label + text.asText());
        }
    }
}
