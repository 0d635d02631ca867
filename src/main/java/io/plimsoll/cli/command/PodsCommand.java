package io.plimsoll.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.cli.output.ListPrinter;
import io.plimsoll.cli.source.Question;
import io.plimsoll.service.query.Paging;
import io.plimsoll.service.query.pod.PodListQuery;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "pods", header = "List the pods, with their problems.", footer = """
                %nExamples:
                  ${ROOT-COMMAND-NAME} pods --problem any
                  ${ROOT-COMMAND-NAME} pods -n shop -l app=web""")
final class PodsCommand extends QuestionCommand {
    @Option(
            names = {"-l", "--selector", "--label-selector"},
            paramLabel = "SELECTOR",
            description = "Show only the pods with these labels.")
    private @Nullable String labelSelector;

    @Option(names = "--node", paramLabel = "NODE", description = "Show only this node.")
    private @Nullable String node;

    @Option(names = "--owner", paramLabel = "KIND/NAME", description = "A workload, such as Deployment/web.")
    private @Nullable String owner;

    @Option(names = "--phase", paramLabel = "PHASE", description = "Such as Pending or Running.")
    private @Nullable String phase;

    @Option(
            names = "--problem",
            paramLabel = "CODE",
            arity = "0..1",
            fallbackValue = "any",
            description = "A problem such as CrashLoop, or any.")
    private @Nullable String problem;

    @Override
    Question question() {
        PodListQuery.Filter filter = PodListQuery.Filter.of(
                parameters.add("labelSelector", labelSelector),
                namespaceOfList(),
                parameters.add("node", node),
                parameters.add("owner", owner),
                parameters.add("phase", phase),
                parameters.add("problem", problem));
        return new Question(
                Question.ALL_KINDS,
                Question.NO_KUBELETS,
                (queries, view) -> queries.pods().answer(view, filter, Paging.ALL),
                server -> server.get(parameters.appendedTo("/pods")));
    }

    @Override
    void print(JsonNode answer) {
        ListPrinter.pods(answer, terminal());
    }
}
