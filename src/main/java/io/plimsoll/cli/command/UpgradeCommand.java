package io.plimsoll.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.cli.output.UpgradePrinter;
import io.plimsoll.cli.source.CommandFailure;
import io.plimsoll.cli.source.ExitCode;
import io.plimsoll.cli.source.Question;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.object.PlanReader;
import io.plimsoll.model.UpgradeSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "upgrade",
        header = "Show whether replacing the nodes of a pool, wave by wave, gets through.",
        description = "%nThe exit code is 1 if a drain hangs, or a workload is not whole afterwards.",
        footer = """
                %nExamples:
                  ${ROOT-COMMAND-NAME} plan upgrade --pool general
                  ${ROOT-COMMAND-NAME} plan upgrade -l disk=ssd --max-surge 0 --max-unavailable 10%%""")
final class UpgradeCommand extends QuestionCommand {

    @Mixin
    private final NodeSelectionOptions nodes = new NodeSelectionOptions();

    @Option(
            names = "--max-surge",
            paramLabel = "N|N%",
            description = "How many new nodes a wave adds before its drain. The default is 1.")
    private String maxSurge = "1";

    @Option(
            names = "--max-unavailable",
            paramLabel = "N|N%",
            description = "How many more nodes a wave drains than that. The default is 0.")
    private String maxUnavailable = "0";

    @Override
    Question question() {
        ObjectNode body = nodes.body();
        if (body.isEmpty()) {
            throw CommandFailure.badInput("Pass --pool or --selector.");
        }
        putShare(body, "maxSurge", maxSurge);
        putShare(body, "maxUnavailable", maxUnavailable);
        UpgradeSettings settings = PlanReader.upgrade(Field.root(body, () -> "the plan"));
        return new Question(
                Question.ALL_KINDS,
                Question.ALL_KUBELETS,
                (queries, view) -> queries.plans().upgrade(view, settings),
                server -> server.post("/plans/upgrade", body.toString().getBytes(UTF_8)));
    }

    private static void putShare(ObjectNode body, String field, String value) {
        if (value.matches("\\d{1,9}")) {
            body.put(field, Integer.parseInt(value));
        } else {
            body.put(field, value);
        }
    }

    @Override
    void print(JsonNode answer) {
        UpgradePrinter.print(answer, terminal());
    }

    @Override
    ExitCode exitCode(JsonNode answer) {
        return answer.path("survives").asBoolean() ? ExitCode.DONE : ExitCode.FAIL;
    }
}
