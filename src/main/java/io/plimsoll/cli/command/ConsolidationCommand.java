package io.plimsoll.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.cli.output.ConsolidationPrinter;
import io.plimsoll.cli.source.Question;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.object.PlanReader;
import io.plimsoll.model.NodeSelection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "consolidation", header = "Show which nodes can go, and why the others stay.", footer = """
                %nExamples:
                  ${ROOT-COMMAND-NAME} plan consolidation
                  ${ROOT-COMMAND-NAME} plan consolidation --pool general""")
final class ConsolidationCommand extends QuestionCommand {

    @Mixin
    private final NodeSelectionOptions nodes = new NodeSelectionOptions();

    @Override
    Question question() {
        ObjectNode body = nodes.body();
        NodeSelection selection = PlanReader.consolidation(Field.root(body, () -> "the plan"));
        return new Question(
                Question.ALL_KINDS,
                Question.ALL_KUBELETS,
                (queries, view) -> queries.plans().consolidation(view, selection),
                server -> server.post("/plans/consolidation", body.toString().getBytes(UTF_8)));
    }

    @Override
    void print(JsonNode answer) {
        ConsolidationPrinter.print(answer, terminal());
    }
}
