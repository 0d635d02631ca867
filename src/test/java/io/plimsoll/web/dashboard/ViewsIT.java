package io.plimsoll.web.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.ColorScheme;
import io.plimsoll.lab.Relay;
import io.plimsoll.lab.Service;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Every view and form, on the sample. */
class ViewsIT {
    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    private static Service service;

    @BeforeAll
    static void start() {
        service = Service.launch("PLIMSOLL_SOURCE=sample").ready();
    }

    @AfterAll
    static void stop() {
        if (service != null) {
            service.close();
        }
    }

    @Test
    void theOverviewSaysWhatIsWrongWorstFirst() {
        Tab tab = open("/");
        assertThat(tab.title()).hasText("9 of 34 nodes are not ready, and north-d is disrupted");
        assertThat(tab.banner()).containsText("Sample data.");
        assertThat(tab.card("Needs attention").locator("li")).containsText(new String[] {
            "Kubelet stopped posting node status", "Heartbeat lost", "3 pods will be evicted", "15 pods have problems"
        });
        assertThat(tab.find(".tile")).hasCount(34);
        assertThat(tab.tile("general-b5")).containsText("Not ready");
        assertThat(tab.tile("general-a5")).containsText("Cordoned");
        assertThat(tab.find(".zone-head").nth(2))
                .hasText("north-cNormalKubernetes counts 3 of 10 unhealthy · eviction rate 1 node per 10 s");

        tab.link("Memory").click();
        assertThat(tab.tile("db-a1")).containsText("70%");
        tab.field("Find a node").fill("gpu");
        tab.type("Enter");
        assertThat(tab.find(".tile")).hasCount(3);
        tab.page().reload();
        assertThat(tab.find(".tile .meter")).hasCount(3);
    }

    @Test
    void aNodeShowsItsEvidenceLoadSwapAndPods() {
        Tab tab = open("/nodes/general-b5");
        assertThat(tab.card("Evidence").locator("li").first()).containsText("StartupTaintsFail");
        assertThat(tab.card("Pods")).containsText("cilium-5m7vj");

        tab.open("/nodes/general-b4");
        Locator memory = tab.find(".ledger[data-key=memory]");
        assertThat(memory).containsText("28.01 GiB allocatable, of 32 GiB capacity");
        assertThat(memory.locator("li")).hasText(new String[] {
            "Requested 4.38 GiB",
            "Free 23.64 GiB",
            "Unexplained 2 GiB",
            "Eviction threshold 500 MiB",
            "System reserved 512 MiB",
            "Kube reserved 1 GiB"
        });
        BoundingBox bar = memory.locator(".stacked").boundingBox();
        BoundingBox mark = memory.locator(".allocatable-mark circle").boundingBox();
        assertThat((mark.x + mark.width / 2 - bar.x) / bar.width).isCloseTo(28.01 / 32, within(0.005));

        assertThat(tab.open("/nodes/batch-b1").card("Swap")).containsText("6 GiB");
        assertThat(tab.open("/nodes/general-c1").card("History")).containsText("NodeNotReady");
        assertThat(tab.open("/nodes/absent").find("main")).containsText("There is no node named");
        assertThat(tab.open("/nodes/%/x").title()).hasText("There is no such page");
    }

    @Test
    void aKubeletsPressureIsShownWhereItIsKnown() {
        Tab tab = CHROMIUM.tab(service.port());
        // The sample has no kubelets.
        tab.answer("**/pressure", 200, """
                {"known": true, "warnings": [], "evictionOrder": [{"namespace": "shop", "pod": "hungry"}],
                 "signals": [{"signal": "memory.available", "available": 1048576, "hard": 2097152, "untilHard": -1048576}]}
                """);
        Locator pressure = tab.open("/nodes/general-c3").card("Pressure");
        assertThat(pressure.locator("td")).hasText(new String[] {"memory.available Crossed", "1 MiB", "–", "2 MiB"});
        assertThat(pressure).containsText("Evicted firstshop/hungry");
    }

    @Test
    void evictionsComeSoonestFirst() {
        Tab tab = open("/evictions");
        assertThat(tab.find("tbody tr")).hasCount(11);
        assertThat(tab.find("tbody tr").first()).containsText("in 3 minat the latest in 5 min 1 s");
        tab.link("Tolerated").click();
        assertThat(tab.find("td[data-label=Evicted]"))
                .hasText(new String[] {"never", "never", "never", "never", "never"});
    }

    @Test
    void podsLeadToTheirDiagnosis() {
        Tab tab = open("/pods");
        assertThat(tab.card("With problems").locator("tbody tr")).hasCount(15);
        tab.link("shop/checkout-5f6b8-ccllk").click();
        assertThat(tab.card("Diagnosis")).containsText("exits with code 1");
        assertThat(tab.card("Events")).containsText("BackOff × 112");

        tab.page().goBack();
        tab.card("Pending").locator("a").click();
        assertThat(tab.card("Diagnosis")).containsText("Repair the driver or the device plugin on gpu-b1");
        assertThat(tab.card("Diagnosis").locator("a"))
                .containsText(new String[] {"gpu-b1", "general", "the pod's placement"});
        assertThat(tab.card("Placement")).containsText("needs 4, 1 free");
    }

    @Test
    void findingsAreThoseOfTheApi() {
        Tab tab = open("/findings");
        assertThat(tab.find(".entry code")).hasText(codes("/findings"));
        tab.link("Warnings").click();
        assertThat(tab.find(".entry code")).hasText(codes("/findings?severity=warning"));
    }

    @Test
    void aManifestIsPlacedOrTheReasonIsShown() {
        Tab tab = open("/fit");
        tab.field("maximum number of replicas").check();
        tab.press("Check the fit");
        assertThat(tab.card("Answer")).containsText("It fitsThere is room for 3 of 3 replicas.");
        assertThat(tab.card("Answer")).containsText("Room for37 replicas");

        String huge = tab.field("Manifests").inputValue().replace("cpu: 2", "cpu: 200");
        tab.field("Manifests").fill(huge);
        assertThat(tab.card("Answer")).containsText("The form has changed");
        tab.press("Check the fit");
        assertThat(tab.card("Answer")).containsText("It does not fit");
        assertThat(tab.card("Answer")).containsText("Insufficient cpu: needs 200");

        tab.card("Answer").locator("td a").first().click();
        assertThat(tab.card("Evidence")).isVisible();
        tab.page().goBack();
        assertThat(tab.field("Manifests")).hasValue(huge);

        tab.field("Manifests").fill("kind: [");
        tab.press("Check the fit");
        assertThat(tab.card("Answer")).containsText("The request was rejected");
    }

    @Test
    void losingAZoneOrANodeShowsWhatFollows() {
        Tab tab = open("/what-if");
        tab.field("north-a").check();
        tab.press("Simulate");
        assertThat(tab.card("Answer")).containsText("Some pods are not replaced");
        assertThat(tab.card("Not replaced")).containsText("data/postgres-0");
        assertThat(tab.card("Timeline")).containsText("+50 sThe node monitor grace period ends");
        assertThat(tab.card("Zones afterwards")).containsText("north-aFull disruption");

        tab.open("/nodes/general-a1").link("What if this node is lost?").click();
        assertThat(tab.field("Lose nodes")).hasValue("general-a1");
        tab.press("Simulate");
        assertThat(tab.card("Answer")).containsText("The workloads survive");

        tab.field("Lose nodes").fill("");
        tab.field("Drain nodes").fill("general-c1");
        tab.press("Simulate");
        assertThat(tab.card("Answer")).containsText("The drain hangs");
    }

    @Test
    void aBudgetIsNotMistakenForTheWorkloadOfTheSameName() {
        Tab tab = open("/what-if?drain=general-a3");
        tab.press("Simulate");
        Locator why = tab.card("What blocks the drain").locator("td[data-label=Why]");
        assertThat(why).containsText("PodDisruptionBudget shop/payments");
        assertThat(why.locator("a")).hasText(new String[] {"Deployment/payments"});
    }

    @Test
    void aClaimThatGetsNoDevicesIsExplained() {
        Tab tab = open("/fit");
        tab.field("Manifests").fill("""
                apiVersion: resource.k8s.io/v1
                kind: ResourceClaim
                metadata: {name: many}
                spec: {devices: {requests: [{name: nic, exactly: {deviceClassName: rdma.example.com, count: 9}}]}}
                ---
                apiVersion: v1
                kind: Pod
                metadata: {name: app}
                spec:
                  resourceClaims: [{name: nic, resourceClaimName: many}]
                  containers: [{name: app, image: app}]
                """);
        tab.press("Check the fit");
        assertThat(tab.find(".outcome h2")).hasText("It does not fit");
        assertThat(tab.card("Pod default/app")).containsText("cannot allocate all claims");
    }

    @Test
    void theCalculatorsCalculate() {
        Tab tab = open("/allocatable");
        tab.find("input[name=cpu]").fill("8");
        tab.press("Calculate");
        assertThat(tab.card("Answer")).containsText("7.3 cores allocatable, of 8 cores capacity");

        tab.open("/swap").field("Node swap").fill("8Gi");
        tab.type("Enter");
        assertThat(tab.find("td[data-label='Swap limit']")).hasText(new String[] {"1 GiB", "0"});
    }

    @Test
    void theKeyboardReachesEveryNode() {
        Tab tab = open("/");
        assertThat(tab.find(".tile")).hasCount(34);
        tab.type("Tab");
        assertThat(tab.find(":focus")).hasText("Skip to content");
        tab.type("Enter");
        assertThat(tab.find("main")).isFocused();

        tab.card("Nodes").locator(".choices a").last().focus();
        tab.type("Tab");
        assertThat(tab.tile("general-a4")).isFocused();
        tab.type("ArrowDown", "ArrowRight", "ArrowUp");
        assertThat(tab.tile("batch-a1")).isFocused();
        tab.type("End", "Tab");
        assertThat(tab.tile("general-b5")).isFocused();
        tab.type("Shift+Tab", "Enter");
        assertThat(tab.title()).hasText("gpu-a1");
        assertThat(tab.find("main")).isFocused();
    }

    @Test
    void everyViewFitsANarrowDarkScreen() {
        Tab tab = CHROMIUM.tab(service.port());
        tab.page().setViewportSize(340, 640);
        tab.page().emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        for (String view :
                List.of("/", "/nodes/batch-b1", "/evictions", "/pods", "/pods/ml/train-large-lfq87", "/findings")) {
            assertThat(tab.open(view).find(".card").first()).isVisible();
            tab.assertFitsTheWidth(view);
        }
        for (String form : List.of("/fit", "/what-if?node=db-a1", "/allocatable", "/swap")) {
            tab.open(form).find("button.primary").click();
            assertThat(tab.find(".answer > :is(.outcome, .card)").first()).isInViewport();
            tab.assertFitsTheWidth(form);
        }
        assertThat(tab.find("body")).hasCSS("background-color", "rgb(15, 21, 28)");
    }

    @Test
    void aBusyRouteIsNamedAndTriedAgain() {
        Tab tab = CHROMIUM.tab(service.port());
        tab.answer("**/findings?*", 429, "{\"detail\": \"Too much at once.\"}");
        assertThat(tab.open("/").card("Needs attention")).containsText("Too much at once. Trying again.");
        assertThat(tab.find("a.figure-card").last()).hasText("Serious findingsunknown");
        assertThat(tab.find(".tile")).hasCount(34);

        tab.page().unrouteAll();
        tab.pollUntil(tab.find("a.figure-card").last(), "Serious findings2");
    }

    @Test
    void anOutageKeepsTheLastAnswersAndSaysSo() {
        try (Relay network = new Relay(service.port())) {
            Tab tab = CHROMIUM.tab(network.port()).open("/");
            assertThat(tab.find(".tile")).hasCount(34);
            network.cut();
            tab.pollUntil(tab.banner(), "No current data. Plimsoll cannot be reached.");
            assertThat(tab.title()).hasText("Last known: 9 of 34 nodes are not ready, and north-d is disrupted");
            assertThat(tab.find(".tile")).hasCount(34);
            network.restore();
            tab.pollUntil(tab.banner(), "Sample data.");
        }
    }

    @Test
    void aHiddenTabDoesNotPoll() {
        Tab tab = open("/evictions");
        assertThat(tab.find("tbody tr")).hasCount(11);
        setHidden(tab, true);
        tab.pass(Duration.ofMinutes(5));
        tab.awaitPollTimer();
        assertThat(tab.calls()).containsExactly("/cluster", "/evictions?order=soonest&limit=100");
        tab.page().waitForRequest(Pattern.compile("/evictions"), () -> setHidden(tab, false));
    }

    @Test
    void thePolicyStopsMarkupAndInlineStyles() {
        Tab tab = open("/swap");
        assertThat(tab.title()).isVisible();
        Object result = tab.page().evaluate("""
                () => {
                  const title = document.querySelector("h1");
                  title.setAttribute("style", "display: none");
                  const display = getComputedStyle(title).display;
                  title.removeAttribute("style");
                  try { title.innerHTML = "<b>bold</b>"; } catch (refusal) { return { display, markup: refusal.name }; }
                }
                """);
        assertThat(result).isEqualTo(Map.of("display", "block", "markup", "TypeError"));
        // This proves that a violation in any other test would be noticed.
        assertThat(tab.title()).hasText("Swap calculator");
        assertThat(tab.takeFaults()).anyMatch(fault -> fault.contains("style-src"));
    }

    private static Tab open(String view) {
        return CHROMIUM.tab(service.port()).open(view);
    }

    private static String[] codes(String route) {
        return service.get(route).findValuesAsText("code").toArray(String[]::new);
    }

    /** A headless tab is never really hidden. */
    private static void setHidden(Tab tab, boolean hidden) {
        tab.page().evaluate("""
                hidden => {
                  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                  document.dispatchEvent(new Event("visibilitychange"));
                }
                """, hidden);
    }
}
