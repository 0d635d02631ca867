package io.plimsoll.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.cli.output.ListPrinter;
import io.plimsoll.cli.source.Question;
import io.plimsoll.model.cluster.Kind;
import io.plimsoll.service.query.Paging;
import io.plimsoll.service.query.zone.EvictionListQuery;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "evictions", header = "List the pods on unhealthy nodes, and when each will be evicted.", footer = """
                %nExamples:
                  ${ROOT-COMMAND-NAME} evictions --state Scheduled -n shop""")
final class EvictionsCommand extends QuestionCommand {
    /** ReplicaSets and Jobs lead from a pod to its Deployment or CronJob. Namespaces show a mistyped one. */
    private static final Set<Kind> KINDS = Set.of(Kind.Node, Kind.Pod, Kind.ReplicaSet, Kind.Job, Kind.Namespace);

    @Option(names = "--zone", paramLabel = "ZONE", description = "Show only this zone.")
    private @Nullable String zone;

    @Option(names = "--node", paramLabel = "NODE", description = "Show only this node.")
    private @Nullable String node;

    @Option(names = "--state", paramLabel = "STATE", description = "Scheduled, WaitingForTaint, Halted or Tolerated.")
    private @Nullable String state;

    @Option(names = "--order", paramLabel = "ORDER", description = "name (the default) or soonest.")
    private @Nullable String order;

    @Override
    Question question() {
        EvictionListQuery.Filter filter = EvictionListQuery.Filter.of(
                parameters.add("zone", zone),
                parameters.add("node", node),
                namespaceOfList(),
                parameters.add("state", state));
        EvictionListQuery.Order sorted = EvictionListQuery.Order.of(parameters.add("order", order));
        return new Question(
                KINDS,
                Question.NO_KUBELETS,
                (queries, view) -> queries.evictions().answer(view, filter, sorted, Paging.ALL),
                server -> server.get(parameters.appendedTo("/evictions")));
    }

    @Override
    void print(JsonNode answer) {
        ListPrinter.evictions(answer, terminal());
    }
}
