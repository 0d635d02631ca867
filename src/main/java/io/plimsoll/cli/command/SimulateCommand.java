package io.plimsoll.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.cli.output.SimulationPrinter;
import io.plimsoll.cli.source.CommandFailure;
import io.plimsoll.cli.source.Question;
import io.plimsoll.decode.document.Documents;
import io.plimsoll.decode.document.Field;
import io.plimsoll.decode.object.WhatIfReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "simulate",
        header = "Show what happens if zones or nodes are lost, drained or added.",
        description = "%nThe outcome does not change the exit code. To fail on it, use gate --survive.",
        footer = """
                %nExamples:
                  ${ROOT-COMMAND-NAME} simulate --lose-zone eu-west-1a
                  ${ROOT-COMMAND-NAME} simulate --drain worker-1,worker-2 --add-node worker-1=2
                  ${ROOT-COMMAND-NAME} simulate --drain worker-1 --add-shape '{allocatable: {cpu: 8, memory: 30Gi}}'
                  ${ROOT-COMMAND-NAME} simulate --drain worker-1 -f deploy/ -n shop""")
final class SimulateCommand extends QuestionCommand {
    private static final Pattern ADDITION = Pattern.compile("([^=]+)(?:=(\\d{1,9}))?");

    @Option(names = "--lose-zone", paramLabel = "ZONE", split = ",", description = "All nodes of this zone fail.")
    private List<String> lostZones = new ArrayList<>();

    @Option(names = "--lose-node", paramLabel = "NODE", split = ",", description = "This node fails.")
    private List<String> lostNodes = new ArrayList<>();

    @Option(names = "--drain", paramLabel = "NODE", split = ",", description = "This node is drained.")
    private List<String> drainedNodes = new ArrayList<>();

    @Option(names = "--add-node", paramLabel = "NODE[=COUNT]", description = "Nodes like this one are added.")
    private List<String> additions = new ArrayList<>();

    @Option(
            names = "--add-shape",
            paramLabel = "YAML",
            description = "Nodes of a new shape are added, as by an entry of addNodes.")
    private List<String> shapes = new ArrayList<>();

    @Mixin
    private final ManifestFiles files = new ManifestFiles();

    @Option(names = "--autoscale", description = "Also use nodes that an autoscaler could add.")
    private boolean autoscale;

    @Option(names = "--nodes-deleted", description = "The lost Node objects are deleted, as cloud providers do.")
    private boolean nodesDeleted;

    @Option(names = "--out-of-service", description = "The lost nodes get the out-of-service taint.")
    private boolean outOfService;

    @Override
    @Nullable
    String onlyFile() {
        return files.onlyFile();
    }

    @Override
    Question question() {
        if (Stream.of(lostZones, lostNodes, drainedNodes, additions, shapes).allMatch(List::isEmpty)) {
            throw CommandFailure.badInput(
                    "Pass at least one of --lose-zone, --lose-node, --drain, --add-node and --add-shape.");
        }
        ObjectNode body = JSON.createObjectNode().put("autoscale", autoscale).put("nodesDeleted", nodesDeleted);
        // An older server refuses the field.
        if (outOfService) {
            body.put("outOfService", true);
        }
        lostZones.forEach(body.putArray("loseZones")::add);
        lostNodes.stream().map(SimulateCommand::nodeName).forEach(body.putArray("loseNodes")::add);
        drainedNodes.stream().map(SimulateCommand::nodeName).forEach(body.putArray("drainNodes")::add);
        additions.stream().map(SimulateCommand::addition).forEach(body.putArray("addNodes")::add);
        shapes.forEach(shape -> body.withArrayProperty("addNodes")
                .add(Documents.single(shape.getBytes(UTF_8), "--add-shape").asKubectlReadsIt()));
        Field request = Field.root(body, () -> "the simulation");
        // Mistakes in the flags are reported before the cluster is read.
        WhatIfReader.read(request);
        if (files.areGiven()) {
            body.put("manifests", files.readAsText(terminal()));
            Optional.ofNullable(namespace()).ifPresent(namespace -> body.put("namespace", namespace.text()));
        }
        return new Question(
                Question.ALL_KINDS,
                Question.ALL_KUBELETS,
                (queries, view) -> queries.simulation()
                        .answer(view, WhatIfReader.read(request, queries.manifests()::forSimulation)),
                server -> server.post("/simulations", body.toString().getBytes(UTF_8)));
    }

    /** {@code kubectl get nodes -o name} prints node/NAME. */
    private static String nodeName(String argument) {
        return argument.replaceFirst("^nodes?/", "");
    }

    private static ObjectNode addition(String flag) {
        Matcher addition = ADDITION.matcher(flag);
        if (!addition.matches()) {
            throw CommandFailure.badInput("--add-node must be NODE or NODE=COUNT, not " + Field.quote(flag) + ".");
        }
        return JSON.createObjectNode()
                .put("like", nodeName(addition.group(1)))
                .put("count", Integer.parseInt(Objects.requireNonNullElse(addition.group(2), "1")));
    }

    @Override
    void print(JsonNode answer) {
        SimulationPrinter.print(answer, terminal());
    }
}
