package io.plimsoll.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.cli.output.NodePrinter;
import io.plimsoll.cli.output.PodPrinter;
import io.plimsoll.cli.output.WorkloadPrinter;
import io.plimsoll.cli.source.CommandFailure;
import io.plimsoll.cli.source.Question;
import io.plimsoll.cli.source.RemotePlimsoll;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.object.ModelReader;
import io.plimsoll.model.ObjectKey;
import io.plimsoll.service.query.workload.WorkloadKindNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        header = "Explain a node, a pod or a workload.",
        description =
                "%nFor a node: its readiness, how its allocatable is derived, its NUMA nodes, each container's swap, and the order of a graceful shutdown. For a pod: why it is broken, and what to do. For a workload: its replicas and its rollout, and why pods are missing or broken.",
        footer = """
                %nExamples:
                  ${ROOT-COMMAND-NAME} explain node/worker-1
                  ${ROOT-COMMAND-NAME} explain pod/web-0 -n shop
                  ${ROOT-COMMAND-NAME} explain deployment/web -n shop""")
final class ExplainCommand extends QuestionCommand {
    private static final Pattern TARGET = Pattern.compile("(?i)(?:(nodes?|no)|(pods?|po)|([^/]+))/([^/]+)");

    @Parameters(
            arity = "1..2",
            paramLabel = "KIND/NAME",
            hideParamSyntax = true,
            description = "node/NAME, pod/NAME, or a workload such as deployment/NAME, sts/NAME, ds/NAME or job/NAME.")
    private List<String> words = new ArrayList<>();

    @Override
    Question question() {
        Matcher target = TARGET.matcher(String.join("/", words));
        if (!target.matches()) {
            throw unknownTarget();
        }
        String name = target.group(4);
        if (target.group(1) != null) {
            return aboutNode(name);
        }
        return target.group(2) != null
                ? aboutPod(name)
                : aboutWorkload(WorkloadKindNames.kindOf(target.group(3)).orElseThrow(this::unknownTarget), name);
    }

    private CommandFailure unknownTarget() {
        return CommandFailure.badInput("Name node/NAME, pod/NAME or a workload such as deployment/NAME, not "
                + Field.quote(String.join(" ", words)) + ".");
    }

    /** Several routes answer about a node. Each answer is kept whole, under its route's name. */
    private static Question aboutNode(String name) {
        String route = "/nodes/" + RemotePlimsoll.encode(name);
        return new Question(
                Question.KINDS_FOR_ONE_NODE,
                node -> node.name().equals(name),
                (queries, view) -> new TreeMap<>(Map.of(
                        "allocatable",
                        queries.allocatable().answer(view, name),
                        "node",
                        queries.node().answer(view, name),
                        "readiness",
                        queries.readiness().answer(view, name),
                        "swap",
                        queries.swap().answer(view, name))),
                server -> Stream.of("allocatable", "node", "readiness", "swap")
                        .map(part -> "\"" + part + "\":" + server.get(part.equals("node") ? route : route + "/" + part))
                        .collect(Collectors.joining(",", "{", "}")));
    }

    private Question aboutPod(String name) {
        Optional<String> namespace = Optional.ofNullable(namespace()).map(Field::text);
        return new Question(
                Question.ALL_KINDS,
                Question.NO_KUBELETS,
                (queries, view) -> queries.pod()
                        .answer(view, new ObjectKey(namespace.orElseGet(queries.defaultNamespace()::name), name)),
                server -> server.get("/namespaces/" + namespace.orElse(ModelReader.DEFAULT_NAMESPACE) + "/pods/"
                        + RemotePlimsoll.encode(name)));
    }

    private Question aboutWorkload(String kind, String name) {
        Optional<String> namespace = Optional.ofNullable(namespace()).map(Field::text);
        return new Question(
                Question.ALL_KINDS,
                Question.NO_KUBELETS,
                (queries, view) -> queries.workload()
                        .answer(view, kind, new ObjectKey(namespace.orElseGet(queries.defaultNamespace()::name), name)),
                server -> server.get("/namespaces/" + namespace.orElse(ModelReader.DEFAULT_NAMESPACE) + "/workloads/"
                        + kind + "/" + RemotePlimsoll.encode(name)));
    }

    @Override
    void print(JsonNode answer) {
        if (answer.has("readiness")) {
            NodePrinter.print(answer, terminal());
        } else if (answer.has("health")) {
            WorkloadPrinter.print(answer, terminal());
        } else {
            PodPrinter.print(answer, terminal());
        }
    }
}
