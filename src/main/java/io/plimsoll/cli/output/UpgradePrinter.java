package io.plimsoll.cli.output;

import com.fasterxml.jackson.databind.JsonNode;

/** Prints the plan for an upgrade. */
public final class UpgradePrinter {

    private UpgradePrinter() {}

    public static void print(JsonNode plan, Terminal terminal) {
        terminal.line("Outcome:     " + SimulationPrinter.outcomeOf(plan));
        terminal.line("Completes:   " + plan.path("completes").asText());
        terminal.line("Survives:    " + plan.path("survives").asText());
        terminal.line("Nodes:       %d, with maxSurge %d and maxUnavailable %d"
                .formatted(
                        plan.path("nodes").asInt(),
                        plan.path("maxSurge").asInt(),
                        plan.path("maxUnavailable").asInt()));
        terminal.line("Drain time:  "
                + (plan.path("completes").asBoolean()
                        ? plan.path("drainSeconds").asLong() + "s, without creating and deleting machines"
                        : "unknown, because a drain hangs"));
        new Table()
                .column("NODES", "nodes")
                .column(
                        "DRAIN",
                        wave -> wave.path("completes").asBoolean()
                                ? wave.path("drainSeconds").asLong() + "s"
                                : "hangs")
                .column("MOVED", "moved")
                .column("WAITING", "waiting")
                .column("OUTAGES", wave -> String.valueOf(wave.path("outages").size()))
                .printAsSection(terminal, "Waves:", plan.path("waves"));
        SimulationPrinter.printBlockers(plan.path("blockers"), terminal);
        SimulationPrinter.printOutages(plan.path("outages"), terminal);
        SimulationPrinter.printNotes(plan, terminal);
    }
}
