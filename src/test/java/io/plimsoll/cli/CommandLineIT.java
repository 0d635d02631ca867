package io.plimsoll.cli;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.plimsoll.lab.Child;
import io.plimsoll.lab.Command;
import io.plimsoll.lab.Http;
import io.plimsoll.lab.KubeBinaries;
import io.plimsoll.lab.Service;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the commands print, how they read files, and how they fail. The cluster is the sample. */
class CommandLineIT {
    static final String DEPLOYMENT = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {name: %s}
            spec:
              selector: {matchLabels: {app: new}}
              template:
                metadata: {labels: {app: new}}
                spec: {containers: [{name: c, image: c, resources: {requests: {cpu: %s}}}]}
            """;

    private static Service service;
    private final Command plimsoll = Command.inNewFolder();

    @BeforeAll
    static void start() {
        service = Service.launch("PLIMSOLL_SOURCE=sample").ready();
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    /** The text is made from the JSON, whatever the source. A server is the quickest source to test it with. */
    private Command.Result ask(String arguments) {
        return plimsoll.run(arguments + " --server " + service.http().base());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nodes --verdict NotReady --zone north-b  | general-b5 NotReady true north-b general 7.2 29.76Gi 1/110 StartupTaints,CriticalDaemonSets
            zones                                    | north north-c Normal 10 3 3 of 10 nodes are unhealthy.
            evictions --state Tolerated -n shop -A   | kube-system cilium-rrzmr DaemonSet/cilium general-c1 Tolerated <none> <none>
            pods --problem -n ml                     | ml train-large-lfq87 false Pending 0 <none> Unschedulable
            audit --code AllocatableDrift            | warning AllocatableDrift Node general-b4
            audit --code EvictionDefaultsDropped     | Affected: 15 nodes: general-a1,general-a2
            explain node/general-b4                  | memory 32Gi 1Gi 512Mi 500Mi 2Gi 28.01Gi 4.38Gi 23.64Gi
            explain node batch-b1                    | batch report-tdl24 report 6Gi ProportionalShare
            explain po/cilium-5m7vj -n kube-system   | Problem: CrashLoop The container cilium-agent exits with code 1.
            workloads --unhealthy --kind deploy      | shop Deployment/checkout 4/6 Unhealthy
            explain deployments.apps/checkout -n shop | Problem of 1 pod: CrashLoop
            simulate --lose-zone north-a             | data postgres-0 db-a1 StatefulSetWaits
            plan consolidation --pool batch          | batch report-tdl24 batch-b1 batch-c1
            """)
    void eachAnswerIsPrintedAsText(String arguments, String expected) {
        assertThat(ask(arguments).exitsWith(0).out().replaceAll("\\s+", " ")).contains(expected);
    }

    /** In the manual, an ellipsis stands for output that is left out. */
    @ParameterizedTest
    @ValueSource(strings = {"try", "gate-a-deploy", "troubleshoot", "plan-an-upgrade"})
    void theManualShowsWhatTheCommandsPrint(String page) throws IOException {
        List<MatchResult> examples = Pattern.compile("(?ms)^\\$ plimsoll ([^\\n]+) --sample\\n(.*?)^(?=\\$ |```)")
                .matcher(Files.readString(Path.of("docs", page + ".md")))
                .results()
                .toList();

        assertThat(examples).isNotEmpty().allSatisfy(example -> {
            String arguments =
                    example.group(1).replace("-f docs", "-f " + Path.of("docs").toAbsolutePath());
            List<String> shown = Pattern.compile("…")
                    .splitAsStream(example.group(2))
                    .map(String::strip)
                    .filter(part -> !part.isEmpty())
                    .toList();
            assertThat(ask(arguments).out()).containsSubsequence(shown);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nods                                     | 2 | There is no command "nods". The commands are gate,
            gate web.yaml                            | 2 | Name manifests with -f
            gate -f /dev/null                        | 2 | /dev/null is empty
            plan upgrade --pool x --sample           | 2 | The pools are: batch, db, edge, general, gpu
            simulate --lose-zone x --sample          | 2 | --lose-zone: there is no zone
            nodes --verdict ready                    | 2 | --verdict must be one of
            nodes -o junit                           | 2 | --output must be one of text, json
            nodes --sample --snapshot a.json         | 2 | Choose one source
            nodes --context=                         | 2 | is empty
            fit                                      | 2 | Name the manifests with -f
            gate -f absent.yaml                      | 2 | cannot read absent.yaml: there is no such file
            gate -f -                                | 2 | Standard input is empty
            gate -f .                                | 2 | has no file that ends in .yaml
            simulate                                 | 2 | Pass at least one of --lose-zone
            explain node/absent --sample             | 2 | There is no node named "absent"
            explain svc/web --sample                 | 2 | or a workload such as deployment/NAME
            nodes --snapshot absent$.json            | 2 | --snapshot: cannot read absent$.json
            gate                                     | 3 | There is no kubeconfig
            """)
    void aMistakeIsNamedOnStandardError(String arguments, int exitCode, String message) {
        Command.Result result = plimsoll.run(arguments).exitsWith(exitCode);

        assertThat(result.err()).contains("error: ", message).doesNotContain("\tat ");
        assertThat(result.out()).isEmpty();
    }

    @Test
    void aChartOrABrokenFileIsNamed() {
        Child.write(plimsoll.folder().resolve("Chart.yaml"), "name: [");

        assertThat(ask("gate -f .").exitsWith(2).err()).contains("Render it with helm template");
        assertThat(ask("gate -f Chart.yaml").exitsWith(2).err()).startsWith("error: Chart.yaml, line 1");
    }

    @Test
    void aServerThatIsDownOrIsNotPlimsollGivesNoAnswer() {
        assertThat(plimsoll.run("gate --server http://127.0.0.1:" + Child.freePort())
                        .exitsWith(3)
                        .err())
                .contains("No answer from");
        assertThat(plimsoll.run("gate --server " + service.http().base() + "/q/health/ready/")
                        .exitCode())
                .isNotZero();
    }

    @Test
    void aCommandOpensNoPortAndWritesNothingWhateverItsEnvironmentSays() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Command.Result result = plimsoll.with("QUARKUS_HTTP_PORT", taken.getLocalPort())
                    .with("PLIMSOLL_ENFORCE", "taint")
                    .with("PLIMSOLL_SOURCE", "sample")
                    .with("PLIMSOLL_TOKEN", "unused")
                    .run("zones -o json")
                    .exitsWith(0);

            assertThat(result.out()).isEqualTo(service.call("/zones").text() + "\n");
            assertThat(result.err()).hasLineCount(1).contains("from the built-in sample", "PLIMSOLL_SOURCE");
        }
    }

    @Test
    void theGatesVerdictIsTheExitCodeAndItsAdviceNamesFlags() {
        Command small = plimsoll.reading(DEPLOYMENT.formatted("new", 1));

        assertThat(small.run("gate -f - -n shop --sample --skip zones")
                        .exitsWith(3)
                        .out())
                .startsWith("Unknown (source: sample)")
                .contains("pass --allow-sample=true");
        assertThat(small.run("--sample -n shop gate -f - --allow-sample=true --skip zones -o junit")
                        .exitsWith(0)
                        .out())
                .startsWith("<?xml")
                .contains("failures=\"0\"");
    }

    @Test
    void severalFilesAreReadOneByOneAndKeepTheirOwnLines() throws IOException {
        Path deploy = Files.createDirectories(plimsoll.folder().resolve("deploy/jobs"))
                .getParent();
        Files.writeString(
                deploy.resolve("a.yaml"),
                "\uFEFF" + DEPLOYMENT.formatted("small", 1).replace("\n", "\r\n"),
                UTF_16LE);
        Child.write(
                deploy.resolve("b.json"),
                "{\n\t\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\", \"metadata\": {\"name\": \"b\"}}");
        Child.write(deploy.resolve("README.md"), "Not: a: manifest");
        Child.write(deploy.resolve("jobs/c,d.yml"), "# Too large\n\n" + DEPLOYMENT.formatted("large", 999));
        String gate = "gate -n shop --allow-sample --skip zones -f deploy";

        assertThat(ask(gate).exitsWith(0).err()).contains("deploy/jobs is not read. Pass -R");
        assertThat(ask(gate + " -R -o github").exitsWith(1).out())
                .contains("\n::error file=deploy/jobs/c%2Cd.yml,line=3,title=Plimsoll%3A fit (Fail)::");
        JsonNode place = Http.parse(ask(gate + "/a.yaml -f deploy/jobs/c,d.yml -o sarif")
                        .exitsWith(1)
                        .out())
                .at("/runs/0/results/0/locations/0/physicalLocation");
        assertThat(place.at("/artifactLocation/uri").asText()).isEqualTo("deploy/jobs/c%2Cd.yml");
        assertThat(place.at("/region/startLine").asInt()).isEqualTo(3);
        assertThat(ask("fit -n shop -f deploy -R").exitsWith(1).out())
                .containsPattern("Deployment/small +true +1/1")
                .containsPattern("Deployment/large +false +0/1")
                .endsWith("The manifests do not fit.\n");
    }

    @Test
    void textFromTheClusterCannotSendAnEscapeCode() {
        Child.write(plimsoll.folder().resolve("cluster.yaml"), """
                {kind: Node, metadata: {name: a}, status: {conditions: [{type: Ready, status: "False", message: "café \\e[2J \\x9b2J \\u202e"}]}}
                """);
        Command ascii = plimsoll.with("LC_ALL", "C");

        String text =
                ascii.run("explain node/a --snapshot cluster.yaml").exitsWith(0).out();
        Command.Result json =
                ascii.run("explain node/a --snapshot cluster.yaml -o json").exitsWith(0);

        assertThat(List.of(text, json.out()))
                .allSatisfy(out -> assertThat(out).contains("café").doesNotContain("\033", "\u009b", "\u202e"));
        assertThat(json.json().at("/readiness/signals/0/message").asText()).contains("2J");
    }

    @Test
    void itHasHelpAVersionAndCompletion() {
        assertThat(plimsoll.run("gate --help").exitsWith(0).out())
                .contains("--min-ready-nodes", "--kubeconfig", "| plimsoll gate -n shop -f -");
        assertThat(plimsoll.run("--version").exitsWith(0).out()).matches("plimsoll \\d+\\.\\d+\\.\\d+\\S*\n");
        Child.write(
                plimsoll.folder().resolve("completion"),
                plimsoll.run("completion bash").exitsWith(0).out());

        String complete = "source completion; COMP_LINE='plimsoll gate --sur'; COMP_WORDS=($COMP_LINE); COMP_CWORD=2;"
                + " _complete_plimsoll; echo ${COMPREPLY[@]}";
        assertThat(plimsoll.run(List.of("bash", "-c", complete)).out()).isEqualTo("--survive\n");
    }

    @Test
    void kubectlRunsItAsAPlugin() throws IOException {
        Assumptions.assumeTrue(Service.command().size() == 1, "Only the native executable can be a plugin.");
        Files.createSymbolicLink(
                plimsoll.folder().resolve("kubectl-plimsoll"),
                Path.of(Service.command().get(0)));

        assertThat(plimsoll.with("PATH", plimsoll.folder())
                        .run(List.of(KubeBinaries.find("kubectl"), "plimsoll"))
                        .exitsWith(0)
                        .out())
                .contains("Usage: kubectl plimsoll", "kubectl plimsoll nodes --sample");
    }
}
