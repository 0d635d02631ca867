package io.plimsoll.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.model.Plural;
import java.util.stream.Collectors;

/** Prints a node's DRA devices, and who holds them. */
final class DevicePrinter {
    private DevicePrinter() {}

    static void print(JsonNode devices, Terminal terminal) {
        new Table()
                .column("DRIVER", "driver")
                .column("POOL", "pool")
                .column("DEVICE", "name")
                .column("STATE", "state")
                .column("CLAIMED BY", DevicePrinter::claims)
                .printAsSection(terminal, "Devices (DRA):", devices.path("items"));
        terminal.each("Warning: ", devices.path("warnings"));
    }

    private static String claims(JsonNode device) {
        JsonNode claims = device.path("claims");
        return claims.isEmpty()
                ? Table.text(claims)
                : claims.valueStream().map(DevicePrinter::claim).collect(Collectors.joining("; "));
    }

    private static String claim(JsonNode claim) {
        JsonNode pods = claim.path("pods");
        return "%s/%s (%s%s)"
                .formatted(
                        claim.path("namespace").asText(),
                        claim.path("name").asText(),
                        claim.path("adminAccess").asBoolean() ? "admin access, " : "",
                        pods.size() == 1 ? "pod " + pods.path(0).asText() : Plural.count(pods.size(), "pod"));
    }
}
