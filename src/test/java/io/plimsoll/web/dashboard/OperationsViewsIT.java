package io.plimsoll.web.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.ColorScheme;
import io.plimsoll.lab.Service;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Pools, workloads, plans, the gate, enforcement, the history and a node's hardware, on the sample. */
class OperationsViewsIT {
    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    private static Service service;

    @BeforeAll
    static void start() {
        service = Service.launch("PLIMSOLL_SOURCE=sample", "PLIMSOLL_ENFORCE=dry-run")
                .ready();
    }

    @AfterAll
    static void stop() {
        if (service != null) {
            service.close();
        }
    }

    @Test
    void aPoolShowsItsNodesItsLimitAndItsReservations() {
        Tab tab = open("/pools");
        assertThat(tab.find("tr[data-key=edge]")).containsText("4 3 not ready");
        assertThat(tab.find("tr[data-key=db] [data-label=Memory]")).containsText("70%");
        tab.link("No pool").click();
        assertThat(tab.find(".tile"))
                .containsText(new String[] {"control-plane-a", "control-plane-b", "control-plane-c"});

        tab.open("/pools/gpu");
        assertThat(tab.card("Limit")).containsText("a limit of 12 for nvidia.com/gpu");
        assertThat(tab.find(".ledger[data-key=cpu]")).containsText("93 cores allocatable, of 96 cores capacity");
        assertThat(tab.find("td[data-label='Peak usage']")).hasText(new String[] {"Unknown", "Unknown"});
        assertThat(tab.open("/pools/gpus").find(".outcome")).containsText("No node is in this pool");
    }

    @Test
    void aWorkloadLeadsToItsPodsAndAFindingToItsWorkload() {
        Tab tab = open("/workloads?namespace=shop");
        tab.link("Unhealthy").click();
        assertThat(tab.find("td[data-label=Workload]"))
                .hasText(new String[] {"Deployment/checkout", "Deployment/search", "Deployment/web"});
        tab.link("Deployment/checkout").click();
        assertThat(tab.card("Diagnosis").locator("h3")).hasText(new String[] {"Crash loop", "Node not ready"});
        assertThat(tab.card("About")).containsText("4 of 6");
        assertThat(tab.card("Pods").locator("tbody tr")).hasCount(6);

        tab.open("/findings?severity=error").link("shop/payments").first().click();
        assertThat(tab.card("Findings")).containsText("The preStop hook of the container payments takes 45 s");
        assertThat(tab.open("/workloads?namespace=shpo").find(".outcome")).containsText("No such namespace");
    }

    @Test
    void aWorkloadIsNotGreenInAnAnswerWithAWarning() {
        Tab tab = CHROMIUM.tab(service.port());
        String complete = service.call("/workloads?namespace=data").text();
        tab.answer("**/workloads?*", 200, complete.replace("\"warnings\":[]", "\"warnings\":[\"Jobs are unknown.\"]"));
        assertThat(tab.open("/workloads").find("td[data-label=Health]")).hasText("No known problem");
        assertNothingIsGreen(tab);
    }

    @Test
    void anUpgradeShowsTheWaveThatHangs() {
        Tab tab = open("/pools/general");
        tab.link("Plan an upgrade").click();
        tab.field("Max surge").fill("3");
        tab.field("Max unavailable").fill("2");
        tab.type("Enter");
        assertThat(tab.find(".outcome")).hasText("The upgrade hangs in wave 115 nodes in 3 waves.");
        assertThat(tab.find(".step").first().locator(".box")).hasText(new String[] {
            "Add 3 nodes", "general-a3", "general-a1", "general-a2", "general-a4", "general-a5", "Add 2 nodes"
        });
        assertThat(tab.find(".box[data-tone=bad]"))
                .hasText(new String[] {"general-a3", "general-c1", "general-c2", "general-c4"});
        assertThat(tab.card("What blocks it"))
                .containsText("The PodDisruptionBudget shop/payments allows no disruption");

        tab.find("select[name=pool]").selectOption("");
        tab.press("Simulate the upgrade");
        assertThat(tab.find(".outcome")).containsText("Pool: choose one");
        tab.find("select[name=pool]").selectOption("batch");
        tab.press("Simulate the upgrade");
        assertThat(tab.find(".outcome")).containsText("6 nodes in 2 waves");
        assertNothingIsGreen(tab);
    }

    @Test
    void aConsolidationShowsWhereEachPodGoes() {
        JsonNode removable =
                service.post("/plans/consolidation", "{pool: batch}").get("removable");
        JsonNode move = removable.findValues("moves").stream()
                .flatMap(JsonNode::valueStream)
                .findFirst()
                .orElseThrow();
        Tab tab = open("/consolidation?pool=batch");
        tab.press("Find removable nodes");

        assertThat(tab.find(".outcome")).containsText(removable.size() + " of 6 nodes can be removed");
        assertThat(tab.find(".removed .box"))
                .hasText(removable
                        .valueStream()
                        .map(step -> step.get("node").asText())
                        .toArray(String[]::new));
        assertThat(tab.find(".step[data-key=" + move.get("from").asText() + "] .arrows"))
                .containsText(
                        move.get("node").asText() + "batch/" + move.get("pod").asText());
        assertThat(tab.card("Nodes that stay")).containsText("batch-a1");
        assertNothingIsGreen(tab);
    }

    @Test
    void theGateShowsEachOfItsThreeVerdicts() {
        Tab tab = open("/gate");
        Locator verdict = tab.find(".outcome");
        tab.press("Run the checks");
        assertThat(verdict).hasText("FailNot passed: Zones.");
        assertThat(tab.card("Checks")).containsText("north-d");

        tab.field("Checks to skip").fill("zones");
        tab.type("Enter");
        assertThat(verdict).containsText("Pass, with limits1 check was skipped.");
        assertThat(verdict).hasAttribute("data-tone", "warn");

        tab.field("Manifests").first().fill("""
                # Too large
                {apiVersion: v1, kind: Pod, metadata: {name: big},
                 spec: {containers: [{name: app, image: app, resources: {requests: {cpu: 200}}}]}}
                """);
        tab.press("Run the checks");
        assertThat(verdict).hasText("FailNot passed: Fit and rollout.");
        assertThat(tab.card("Checks")).containsText("Go to line 2");

        tab.field("Accept the sample").uncheck();
        tab.press("Run the checks");
        assertThat(verdict).containsText("Unknown, so the gate does not pass");

        tab.field("Minimum of ready nodes").fill("most");
        tab.type("Enter");
        assertThat(verdict).containsText("The request was rejectedMinimum of ready nodes");
    }

    @Test
    void theHistoryPutsRecordsInTimeAndOutlivesANode() {
        Tab tab = open("/nodes/general-c6");
        tab.link("If it was deleted, its history may say what happened.").click();
        assertThat(tab.find(".record strong"))
                .hasText(new String[] {"Node deleted", "Pod evicted", "Verdict changed: Not ready"});
        assertThat(tab.card("Records")).containsText("Not watched until 2026-03-02 09:30:00");

        // The axis runs from 08:41:10 to 09:30:00, and the node was deleted at 08:52:30.
        BoundingBox lane = tab.find(".lane[data-key=NodeDeleted] rect").boundingBox();
        BoundingBox mark = tab.find(".lane[data-key=NodeDeleted] circle").boundingBox();
        assertThat((mark.x + mark.width / 2 - lane.x) / lane.width).isCloseTo(680.0 / 2930, within(0.005));

        tab.link("Pod evicted").click();
        assertThat(tab.find(".record")).hasCount(1);
        tab.link("15 min").click();
        assertThat(tab.card("Records")).containsText("No record matches");
    }

    @Test
    void enforcementSaysWhatItWouldWriteAndWhyItCannot() {
        Tab tab = open("/enforcement");
        assertThat(tab.find(".outcome")).containsText("Dry run: nothing is written");
        assertThat(tab.find("tr[data-key=general-b5]")).containsText("Add the taint plimsoll/not-ready:NoSchedule");
        assertThat(tab.find("tr[data-key=edge-d2] [data-label=Taint]")).hasText("Withheld");

        tab.answer("**/api/v1/enforcement", 200, """
                {"mode": "taint", "taint": "a:NoSchedule", "leads": false, "problem": "No permission.", "items": []}
                """);
        tab.pollUntil(tab.find(".outcome"), "Plimsoll cannot writeNo permission.");
        assertThat(tab.card("Latest writes")).containsText("this replica is not the leader");
    }

    @Test
    void theVersionLeadsToWhatWasRecognised() {
        Tab tab = open("/swap");
        tab.link("Kubernetes v1.34.3").click();
        assertThat(tab.card("Kubernetes")).containsText("It is that of the newest kubelet");
        assertThat(tab.card("Provider")).containsText("None recognised");
        assertThat(tab.card("What Plimsoll cannot read")).containsText("kubeletConfig");
    }

    @Test
    void aNodeShowsItsDevicesNumaZonesAndShutdownOrder() {
        Tab tab = open("/nodes/gpu-a1");
        assertThat(tab.card("Devices")).containsText("rdma.example.com 1 of 2 devices free");
        assertThat(tab.card("Devices").locator("a")).hasText("ml/inference-6b7c4-52sxt");
        assertThat(tab.card("Shutdown")).containsText("Graceful node shutdown is off");

        assertThat(tab.open("/nodes/db-a1").find(".numa > div"))
                .hasText(new String[] {"node-0CPU 0 cores free of 6 cores", "node-1CPU 8 cores free of 8 cores"});

        Locator groups = tab.open("/nodes/general-a1").card("Shutdown").locator("ol > li");
        assertThat(groups).containsText(new String[] {"At once3 pods get up to 30 s", "By +30 s1 pod gets up to 15 s"});
        assertThat(groups.last()).containsText("cilium-ckvwp asks for 30 s, and is cut short.");
    }

    @Test
    void onANarrowScreenTheMenuWorksByKeyboardAndEveryViewFits() {
        Tab tab = CHROMIUM.tab(service.port());
        tab.page().setViewportSize(340, 640);
        tab.page().emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        assertThat(tab.open("/platform").card("Provider")).isVisible();
        assertThat(tab.link("Pools")).isHidden();
        tab.find("#menu").press("Enter");
        assertThat(tab.link("Pools")).isVisible();
        tab.type("Tab", "Tab", "Enter");
        assertThat(tab.title()).hasText("Pools");
        assertThat(tab.link("Pools")).isHidden();

        for (String view : List.of(
                "/pools",
                "/pools/gpu",
                "/workloads",
                "/workloads/shop/deployment/web",
                "/history",
                "/enforcement",
                "/platform",
                "/nodes/gpu-a1")) {
            assertThat(tab.open(view).find(".card").first()).isVisible();
            tab.assertFitsTheWidth(view);
        }
        for (String form : List.of("/gate", "/upgrade?pool=general", "/consolidation")) {
            tab.open(form).find("button.primary").click();
            assertThat(tab.find(".outcome")).isInViewport();
            tab.assertFitsTheWidth(form);
        }
    }

    private static Tab open(String view) {
        return CHROMIUM.tab(service.port()).open(view);
    }

    private static void assertNothingIsGreen(Tab tab) {
        assertThat(tab.find("main [data-tone=good]")).hasCount(0);
    }
}
