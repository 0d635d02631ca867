package io.plimsoll.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.plimsoll.model.quantity.ResourceNames;
import java.util.function.Function;

/** Prints a node's readiness, its allocatable, its devices, its NUMA nodes, its containers' swap and its shutdown order. */
public final class NodePrinter {
    private NodePrinter() {}

    public static void print(JsonNode node, Terminal terminal) {
        readiness(node.path("readiness"), terminal);
        allocatable(node.path("allocatable"), terminal);
        DevicePrinter.print(node.at("/allocatable/devices"), terminal);
        NumaPrinter.print(node.at("/node/numa"), terminal);
        swap(node.path("swap"), terminal);
        ShutdownPrinter.print(node.at("/node/gracefulShutdown"), terminal);
    }

    private static void readiness(JsonNode readiness, Terminal terminal) {
        terminal.line("Node:          " + readiness.path("node").asText());
        terminal.line("Verdict:       " + readiness.path("verdict").asText());
        terminal.line("Schedulable:   " + readiness.path("schedulable").asText());
        terminal.blankLine();
        new Table()
                .column("SIGNAL", "name")
                .column("STATUS", "status")
                .column("MESSAGE", "message")
                .print(terminal, readiness.path("signals"));
    }

    private static void allocatable(JsonNode ledger, Terminal terminal) {
        ArrayNode rows = JsonNodeFactory.instance.arrayNode();
        ledger.path("resources")
                .forEachEntry(
                        (name, entry) -> rows.addObject().put("resource", name).set("entry", entry));
        Table table = new Table()
                .column("RESOURCE", "resource")
                .column("CAPACITY", amountOf("capacity"))
                .column("KUBE RESERVED", amountOf("kubeReserved"))
                .column("SYSTEM RESERVED", amountOf("systemReserved"))
                .column("EVICTION", amountOf("evictionThreshold"));
        if (isAnyAboveZero(rows, "hugePages")) {
            table.column("HUGE PAGES", amountOf("hugePages"));
        }
        if (isAnyAboveZero(rows, "unhealthyDevices")) {
            table.column("UNHEALTHY", row -> row.at("/entry/unhealthyDevices").asText("0"));
        }
        String source = ledger.path("configSource").asText();
        table.column("UNEXPLAINED", amountOf("unexplained"))
                .column("ALLOCATABLE", amountOf("reported"))
                .column("REQUESTED", amountOf("requested"))
                .column("FREE", amountOf("free"))
                .printAsSection(
                        terminal,
                        source.equals("provider")
                                ? "Allocatable (inferred from the provider's formulas):"
                                : "Allocatable (kubelet settings: " + source + "):",
                        rows);
        ledger.path("resources").forEachEntry((name, entry) -> {
            if (entry.has("formula")) {
                terminal.line(
                        "Formula for " + name + ": " + entry.path("formula").asText());
            }
        });
        terminal.each("Warning: ", ledger.path("warnings"));
    }

    private static Function<JsonNode, String> amountOf(String field) {
        return row ->
                Table.amount(row.path("resource").asText(), row.path("entry").path(field));
    }

    private static boolean isAnyAboveZero(JsonNode rows, String field) {
        return rows.valueStream().anyMatch(row -> row.path("entry").path(field).asDouble() > 0);
    }

    private static void swap(JsonNode swap, Terminal terminal) {
        String behavior = swap.path("swapBehavior").asText("unknown");
        terminal.blankLine();
        terminal.line("Swap: " + behavior + ", with a capacity of "
                + Table.amount(ResourceNames.MEMORY, swap.path("swapCapacity")));
        // Otherwise every row would say the same.
        if (behavior.equals("LimitedSwap") && !swap.path("containers").isEmpty()) {
            new Table()
                    .column("NAMESPACE", "namespace")
                    .column("POD", "pod")
                    .column("CONTAINER", "container")
                    .column("SWAP", container -> Table.amount(ResourceNames.MEMORY, container.path("limit")))
                    .column("REASON", "reason")
                    .print(terminal, swap.path("containers"));
        }
        terminal.each("Warning: ", swap.path("warnings"));
    }
}
