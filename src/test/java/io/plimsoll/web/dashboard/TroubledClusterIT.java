package io.plimsoll.web.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Locator;
import io.plimsoll.lab.Relay;
import io.plimsoll.lab.Service;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** No page looks better than the cluster is, and each leads on to the objects that it names. */
class TroubledClusterIT {
    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    private static final String INDEX = """
            apiVersion: apps/v1
            kind: Deployment
            metadata: {namespace: shop, name: index}
            spec:
              replicas: 1
              selector: {matchLabels: {app: index}}
              template:
                metadata: {labels: {app: index}}
                spec:
                  nodeSelector: {kubernetes.io/hostname: web-2}
                  containers:
                    - {name: app, image: "index:2", resources: {requests: {cpu: 3}}}
            """;

    private static Service service;

    @BeforeAll
    static void start() throws IOException {
        service = TroubledCluster.serve();
    }

    @AfterAll
    static void stop() {
        if (service != null) {
            service.close();
        }
    }

    @Test
    void aWhatIfsHeadlineGivesTheWorstOutcome() {
        Tab tab = open("/what-if?drain=web-1");
        tab.press("Simulate");
        assertHeadline(tab, "bad", "Deployment/cart would have an outage");
        assertThat(tab.card("Ready replicas")).containsText("Deployment/cart in shop Outage");

        tab.field("Drain nodes").fill("db-1");
        tab.press("Simulate");
        assertHeadline(tab, "bad", "The drain hangs on the PodDisruptionBudget data/keep-ledger");
        assertThat(tab.card("Answer")).containsText("1 cannot be evicted");
        assertThat(tab.card("Not replaced")).hasCount(0);
        tab.card("What blocks the drain").getByText("data/ledger-0").first().click();
        assertThat(tab.title()).hasText("ledger-0");
    }

    @Test
    void anUpdateThatWouldStallIsNotGreen() {
        Tab tab = open("/fit");
        tab.field("Manifests").fill(INDEX);
        tab.press("Check the fit");
        assertHeadline(tab, "bad", "The update would stall");
        assertThat(tab.card("Deployment shop/index").locator(".card-head .badge"))
                .hasText("Stalls");
    }

    @Test
    void roomForTheSchedulerIsNotEnoughIfTheKubeletRefuses() {
        Tab tab = open("/fit");
        tab.field("Manifests").fill("""
                apiVersion: v1
                kind: Pod
                metadata: {name: pinned}
                spec:
                  nodeSelector: {kubernetes.io/hostname: numa-1}
                  containers: [{name: app, image: app, resources: {limits: {cpu: 4, memory: 1Gi}}}]
                """);
        tab.press("Check the fit");
        assertHeadline(tab, "bad", "A kubelet would refuse its pods");
        assertThat(tab.card("Pod default/pinned").locator("tbody tr").first())
                .containsText("numa-1refuses 1 podTopologyAffinityError");
        assertThat(tab.card("Answer").locator(".badge[data-tone=good]")).hasCount(0);
    }

    @Test
    void aMistypedNamespaceIsNotGoodNews() {
        Tab tab = CHROMIUM.tab(service.port());
        for (String view : List.of("Pods", "Findings", "Evictions")) {
            tab.open("/" + view.toLowerCase(Locale.ROOT) + "?namespace=shoop");
            assertThat(tab.title()).hasText(view);
            assertThat(tab.find("main")).containsText("There is no namespace named \"shoop\". Did you mean shop?");
            assertThat(tab.find(".empty")).hasCount(0);
        }
        assertThat(tab.open("/pods?namespace=quiet").find("main")).containsText("No pod has a problem.");
        assertThat(List.of("pods", "queue", "findings", "evictions", "workloads"))
                .allSatisfy(list -> assertThat(service.get("/" + list + "?namespace=shoop")
                                .at("/warnings/0")
                                .asText())
                        .startsWith("There is no namespace"));
    }

    @Test
    void aNewFilterStartsFromTheFirstPage() {
        Tab tab = open("/pods");
        tab.card("Pending").getByText("Next page").click();
        assertThat(tab.card("Pending").locator("tbody tr")).hasCount(6);
        tab.find("input[name=namespace]").fill("data");
        tab.type("Enter");
        assertThat(tab.card("Pending").locator("tbody tr")).containsText(new String[] {"data/huge"});
        assertThat(tab.link("First page")).hasCount(0);
    }

    @Test
    void theSoonestOfAllEvictionsComesFirst() {
        Tab tab = open("/evictions");
        assertThat(tab.find("tbody tr").first()).containsText("default/soon");
        assertThat(tab.find("tbody tr").first()).containsText("Timer running");
        tab.link("Next page").click();
        assertThat(tab.find("td[data-label=Pod]"))
                .hasText(new String[] {"default/late-099", "default/late-100", "default/late-101"});

        assertThat(tab.open("/pods/default/soon").card("Diagnosis")).containsText("It may be evicted in");
    }

    @Test
    void aRunningPodsContainerWithoutAStatusIsUnknown() {
        Tab tab = open("/pods/shop/cart-5f6b8-aaaaa");
        assertThat(tab.find("td[data-label=State]")).containsText("Unknown");
        assertThat(tab.find("td[data-label=Restarts]")).hasText("–");
        assertThat(tab.open("/pods/data/huge").card("Containers")).containsText("Not started");
    }

    @Test
    void notesAboutAnOutageGoWithIt() {
        try (Relay network = new Relay(service.port())) {
            Tab tab = CHROMIUM.tab(network.port()).open("/what-if?drain=web-1");
            assertThat(tab.field("east")).isVisible();
            network.cut();
            tab.press("Simulate");
            assertThat(tab.card("Answer")).containsText("Plimsoll cannot be reached.");
            // After this many failures, the zones are asked for less often than the cluster.
            for (int failures = 0; failures < 4; failures++) {
                tab.page().waitForRequest("**/zones", () -> tab.pass(Duration.ofSeconds(30)));
                tab.awaitPollTimer();
            }
            assertThat(tab.banner()).containsText("No current data.");

            network.restore();
            tab.pass(Duration.ofSeconds(6));
            assertThat(tab.banner()).containsText("Snapshot.");
            assertThat(tab.find("main")).not().containsText("cannot be reached");
        }
    }

    @Test
    void aNodeThatKubectlCallsReadyShowsBothVerdicts() {
        Tab tab = open("/");
        assertThat(tab.card("Needs attention")).containsText("kubectl shows it as Ready.");
        tab.tile("deadlocked-1").click();
        Locator verdicts = tab.card("kubectl shows this node as Ready");
        assertThat(verdicts.locator("h3")).hasText(new String[] {"kubectl get nodes Ready", "Plimsoll Not ready"});
        assertThat(verdicts).containsText("KernelDeadlock: A task is blocked");
        assertThat(tab.open("/nodes/web-1").card("Evidence")).isVisible();
        assertThat(verdicts).hasCount(0);
    }

    @Test
    void oneWarningInTheBannerDoesNotHideAnother() {
        ObjectNode cluster = (ObjectNode) service.get("/cluster");
        cluster.withObjectProperty("platform").put("warning", "There are no rules for 1.99.");
        cluster.withObjectProperty("memory").put("state", "Low").put("message", "Set the limit to 768Mi.");
        Tab tab = CHROMIUM.tab(service.port());
        tab.answer("**/v1/cluster", 200, cluster.toString());
        assertThat(tab.open("/swap").banner().locator("p"))
                .containsText(
                        new String[] {"Snapshot.", "no rules for 1.99", "low on memory. Set the limit to 768Mi."});
    }

    @Test
    void anErrorNamesItsFieldAndPointsAtItsLine() {
        Tab tab = open("/fit");
        tab.field("Manifests").fill(INDEX.replace("cpu: 3", "cpu: many"));
        assertThat(tab.find(".gutter")).hasText("1 2 3 4 5 6 7 8 9 10 11 12 13");
        tab.press("Check the fit");
        assertThat(tab.card("Answer")).containsText("Manifests, line 12, Deployment shop/index:");
        assertThat(tab.find(".gutter mark")).hasText("12");
        tab.press("Go to line 12");
        assertThat(tab.field("Manifests")).isFocused();
        assertThat(tab.field("Manifests").evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)"))
                .asString()
                .matches(" +- .*cpu: many}}}");

        tab.open("/swap").field("Node memory").fill("0");
        tab.type("Enter");
        assertThat(tab.card("Answer")).containsText("Node memory must be above zero");
        assertThat(tab.field("Node memory")).hasAttribute("aria-invalid", "true");

        tab.open("/allocatable").field("Ephemeral storage").fill("-1");
        tab.type("Enter");
        assertThat(tab.card("Answer")).containsText("Ephemeral storage must be zero or more");

        tab.open("/what-if").press("Simulate");
        assertThat(tab.card("Answer")).containsText("Pick a zone, or enter nodes");
        tab.field("Drain nodes").fill("absent");
        tab.type("Enter");
        assertThat(tab.card("Answer")).containsText("Drain nodes: there is no node named");
    }

    @Test
    void nodesAreAddedAndReconfigured() {
        Tab tab = open("/what-if");
        tab.find("summary:text('Add nodes')").press("Enter");
        tab.field("Node to copy").fill("web-1");
        tab.field("Allocatable CPU").fill("40");
        tab.field("Taints").fill("spot:Sometimes");
        tab.type("Enter");
        assertThat(tab.card("Answer")).containsText("Taints: effect must be one of");
        tab.field("Taints").fill("spot=yes:PreferNoSchedule");
        tab.type("Enter");
        Locator placed = tab.card("Pending pods that would then fit");
        assertThat(placed.locator("td")).hasText(new String[] {"data/huge", "web-1 (new 1)"});
        assertThat(placed.locator("a")).hasCount(1);

        tab.find("summary:text('Reconfigure kubelets')").press("Enter");
        tab.field("Node selector").fill("kubernetes.io/hostname=web-1");
        tab.field("KubeletConfiguration").fill("systemReserved: {memory: 12Gi}");
        tab.press("Simulate");
        assertThat(tab.card("Reconfigured nodes").locator("td"))
                .containsText(new String[] {"web-1", "Memory 16 GiB → 4 GiB", "shop/cart-5f6b8-aaaaa"});
    }

    @Test
    void theSearchBoxFindsEveryKindByKeyboard() {
        Tab tab = open("/swap");
        Locator matches = tab.find("[role=option]");
        assertThat(tab.title()).isVisible();
        tab.type("/", "w", "e", "b");
        assertThat(matches).hasText(new String[] {"webPool", "web-1Node", "web-2Node"});
        tab.type("ArrowUp", "Enter");
        assertThat(tab.title()).hasText("web-2");
        assertThat(matches).hasCount(0);

        tab.type("/", "c", "a", "r", "t");
        assertThat(matches).hasText(new String[] {"shop/cartDeployment", "shop/cart-5f6b8-aaaaaPod"});
        matches.last().click();
        assertThat(tab.title()).hasText("cart-5f6b8-aaaaa");

        tab.type("/", "z", "z");
        assertThat(tab.find(".found")).containsText("No node, pod, workload or pool has that in its name.");
        tab.type("Escape", "d", "b", "-", "Enter");
        assertThat(tab.title()).hasText("db-1");
    }

    @Test
    void theObjectsThatAPageNamesAreLinks() {
        Tab tab = open("/findings?namespace=shop");
        assertThat(tab.link("shop/cart").first()).hasAttribute("href", "#/workloads/shop/deployment/cart");
        tab.link("PreStopOutlastsGrace").click();
        assertThat(tab.find("main")).containsText("Only PreStopOutlastsGrace.");
        assertThat(tab.find(".entry")).hasCount(1);
        tab.open("/nodes/web-1");
        assertThat(tab.link("web")).hasAttribute("href", "#/pools/web");
        assertThat(tab.link("Deployment/cart")).hasAttribute("href", "#/workloads/shop/deployment/cart");
        tab.link("east").click();
        assertThat(tab.find(".tile")).hasCount(5);
    }

    private static Tab open(String view) {
        return CHROMIUM.tab(service.port()).open(view);
    }

    private static void assertHeadline(Tab tab, String tone, String title) {
        assertThat(tab.find(".outcome h2")).hasText(title);
        assertThat(tab.find(".outcome")).hasAttribute("data-tone", tone);
    }
}
