package io.plimsoll.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.function.Function;

/** Prints what each NUMA node of a node has free. */
final class NumaPrinter {
    private NumaPrinter() {}

    static void print(JsonNode numa, Terminal terminal) {
        ArrayNode rows = JsonNodeFactory.instance.arrayNode();
        numa.path("zones")
                .forEach(zone -> zone.path("resources")
                        .forEachEntry((resource, amounts) -> rows.addObject()
                                .put("zone", zone.path("name").asText())
                                .put("resource", resource)
                                .set("amounts", amounts)));
        new Table()
                .column("NUMA NODE", "zone")
                .column("RESOURCE", "resource")
                .column("CAPACITY", amountOf("capacity"))
                .column("ALLOCATABLE", amountOf("allocatable"))
                .column("AVAILABLE", amountOf("available"))
                .printAsSection(
                        terminal,
                        "NUMA nodes (policy %s, scope %s):"
                                .formatted(
                                        numa.path("policy").asText("unknown"),
                                        numa.path("scope").asText("unknown")),
                        rows);
    }

    private static Function<JsonNode, String> amountOf(String field) {
        return row ->
                Table.amount(row.path("resource").asText(), row.path("amounts").path(field));
    }
}
