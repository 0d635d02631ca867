package io.plimsoll.web.dashboard;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static io.plimsoll.lab.Child.eventually;
import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import io.plimsoll.lab.Api;
import io.plimsoll.lab.ControlPlane;
import io.plimsoll.lab.Http;
import io.plimsoll.lab.Nodes;
import io.plimsoll.lab.Relay;
import io.plimsoll.lab.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The dashboard on a real API server, with access control on. */
class LiveDashboardIT {
    @RegisterExtension
    static final Chromium CHROMIUM = new Chromium();

    private static final String MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script> &amp; <b>bold</b>";

    private static ControlPlane plane;
    private static Api api;
    private static Nodes nodes;
    private static Service service;
    private static String viewer;

    @BeforeAll
    static void start() {
        plane = ControlPlane.start();
        api = plane.api();
        nodes = new Nodes(api);
        viewer = api.serviceAccount("viewer");
        api.bind("viewer", "plimsoll-viewer");
        service = Service.deployedOn(plane, "PLIMSOLL_SOURCE=cluster");
    }

    @BeforeEach
    void threeReadyNodes() {
        api.clear();
        eventually().until(() -> service.nodeNames().isEmpty());
        nodes.add("east", "one", "two", "three");
        eventually().until(() -> service.nodeNames().size() == 3);
    }

    @AfterAll
    static void stop() {
        if (service != null) {
            service.close();
            plane.close();
        }
    }

    @Test
    void onlyTheDashboardsFilesNeedNoToken() throws IOException {
        Http anonymous = service.http().withToken(null);
        Path root = Path.of("src/main/resources/META-INF/resources");
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                Http.Reply reply = anonymous.get("/" + root.toUri().relativize(file.toUri()));
                assertThat(reply.text()).as("%s", file).isEqualTo(Files.readString(file));
                assertThat(reply.header("Cache-Control")).isEqualTo("no-cache");
                assertThat(reply.header("X-Content-Type-Options")).isEqualTo("nosniff");
            }
        }
        assertThat(anonymous.get("/").header("Content-Security-Policy"))
                .contains("default-src 'none'", "frame-ancestors 'none'", "require-trusted-types-for 'script'")
                .doesNotContain("unsafe");
        assertThat(List.of(
                        "/dashboard/",
                        "/dashboard/absent.js",
                        "/dashboard/../api/v1/nodes",
                        "/dashboard/main.js/%2e%2e/%2e%2e/api/v1/nodes",
                        "/api/v1/nodes/main.js",
                        "/api/v1/changes"))
                .allMatch(path -> anonymous.get(path).status() == 401);
        assertThat(anonymous.post("/", "a: b").status()).isEqualTo(401);
    }

    @Test
    void aCachedFileIsKeptOnlyIfItsContentIsTheSame() {
        String url = service.http().base() + "/dashboard/main.js";
        String tag = given().get(url).header("ETag");
        assertThat(tag).isNotEqualTo(given().get(service.http().base() + "/").header("ETag"));
        assertThat(given().header("If-None-Match", tag).get(url).statusCode()).isEqualTo(304);
        assertThat(given().header("If-None-Match", "\"older\"")
                        .header("If-Modified-Since", "Fri, 01 Jan 2100 00:00:00 GMT")
                        .get(url)
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    void aTokenIsAskedForAndKeptForTheTabOnly() {
        Tab tab = CHROMIUM.tab(service.port()).open("/nodes/two");
        signIn(tab, "not-a-known-token");
        assertThat(tab.find("[role=alert]")).containsText("That token is not accepted.");

        signIn(tab, api.serviceAccount("unbound"));
        assertThat(tab.banner()).containsText("No access. system:serviceaccount:default:unbound may not get");
        tab.press("Forget token");

        signIn(tab, viewer);
        assertThat(tab.title()).hasText("two");
        tab.page().reload();
        assertThat(tab.title()).hasText("two");
        assertThat(tab.page().evaluate("Object.values(sessionStorage)")).isEqualTo(List.of(viewer));
        assertThat(tab.page().context().storageState()
                        + tab.page().url()
                        + tab.calls()
                        + tab.page().content())
                .doesNotContain(viewer);

        Page other = tab.page().context().newPage();
        other.navigate(tab.page().url());
        assertThat(other.locator("h1")).hasText("Sign in");
    }

    @Test
    void signInBlamesTheTokenOnlyIfItIsAtFault() {
        Tab tab = CHROMIUM.tab(service.port());
        tab.page()
                .route(
                        "**/api/v1/**",
                        route -> route.resume(new Route.ResumeOptions().setHeaders(Map.of("Accept", "*/*"))));
        signIn(tab.open("/"), viewer);
        assertThat(tab.find("[role=alert]")).containsText("The token did not reach Plimsoll.");

        tab.answer("**/api/v1/**", 401, "<h1>Authorization Required</h1>");
        signIn(tab, viewer);
        assertThat(tab.find("[role=alert]")).containsText("A proxy in front of Plimsoll answered with HTTP 401.");

        tab.page().unrouteAll();
        signIn(tab, viewer);
        assertThat(tab.title()).hasText("All 3 nodes are ready");
    }

    @Test
    void aChangeShowsBeforeTheNextPollAndDisturbsNothing() {
        Tab tab = CHROMIUM.tab(service.port());
        tab.page().setViewportSize(1280, 300);
        tab.open("/").page().waitForResponse("**/changes", () -> signIn(tab, viewer));
        assertThat(tab.title()).hasText("All 3 nodes are ready");
        assertThat(tab.card("Needs attention")).containsText("Nothing needs attention.");
        assertThat(tab.banner()).isEmpty();
        tab.field("Find a node").fill("half typed");
        assertThat(tab.page().evaluate("scrollTo(0, 120), scrollY")).isEqualTo(120);

        nodes.report("two", "Ready", "False");
        // Too short for a poll to be due, so only the change stream can deliver the change.
        tab.pass(Duration.ofSeconds(3));
        assertThat(tab.title()).hasText("1 of 3 nodes is not ready");
        assertThat(tab.tile("two")).containsText("Not ready");
        assertThat(tab.field("Find a node")).isFocused();
        assertThat(tab.field("Find a node")).hasValue("half typed");
        assertThat(tab.page().evaluate("scrollY")).isEqualTo(120);
        assertThat(tab.calls()).filteredOn(call -> call.startsWith("/pods")).hasSize(1);

        tab.field("Find a node").clear();
        tab.tile("two").focus();
        nodes.report("two", "Ready", "True");
        tab.pass(Duration.ofSeconds(3));
        assertThat(tab.find(".tile").last()).hasText("twoReady");
        assertThat(tab.tile("two")).isFocused();
        tab.type("Enter");
        assertThat(tab.card("History").locator("strong"))
                .containsText(new String[] {"Not ready → Ready", "Ready → Not ready"});
    }

    @Test
    void markupInAConditionStaysText() {
        api.patch(
                Api.NODES + "/two/status",
                "{'status': {'conditions': [{'type': 'Ready', 'status': 'False', 'message': '%s'}]}}"
                        .formatted(MARKUP));
        eventually()
                .until(() ->
                        service.signal("two", "Ready").path("message").asText().equals(MARKUP));
        Tab tab = CHROMIUM.tab(service.port()).open("/");
        signIn(tab, viewer);
        assertThat(tab.card("Needs attention")).containsText(MARKUP);
        assertThat(tab.find("main :is(img, script)")).hasCount(0);

        tab.tile("two").click();
        assertThat(tab.card("Evidence")).containsText(MARKUP);
        assertThat(tab.card("History")).containsText(MARKUP);
        assertThat(tab.find("main :is(img, script)")).hasCount(0);
    }

    @Test
    void aCountdownRunsBetweenPolls() {
        api.pod("web", "two", "cpu: 1");
        nodes.taint("two", "node.kubernetes.io/unreachable:NoExecute");
        eventually().until(() -> service.get("/evictions").get("items").size() == 1);
        Tab tab = CHROMIUM.tab(service.port()).open("/evictions");
        signIn(tab, viewer);
        Locator timer = tab.find("td time").first();
        assertThat(timer).containsText("in 4 min");
        String before = timer.textContent();
        tab.pass(Duration.ofSeconds(3));
        assertThat(timer).not().hasText(before);
        assertThat(tab.calls())
                .filteredOn(call -> call.startsWith("/evictions"))
                .hasSize(1);
    }

    @Test
    void missingAndStaleDataAreUnmistakable() {
        try (Relay network = new Relay(plane.port())) {
            network.cut();
            Path kubeconfig = ControlPlane.kubeconfig(network.port(), plane.shippedToken());
            try (Service behind = Service.on(kubeconfig, "PLIMSOLL_SOURCE=cluster", "PLIMSOLL_KUBELET_ACCESS=off")
                    .live()) {
                Tab tab = CHROMIUM.tab(behind.port()).open("/");
                assertThat(tab.title()).hasText("Waiting for the cluster");
                assertThat(tab.calls()).containsOnly("/cluster");

                network.restore();
                tab.pollUntil(tab.find(".session"), "Live");
                assertThat(tab.title()).hasText("All 3 nodes are ready");

                network.cut();
                tab.pollUntil(tab.banner(), "Stale data.");
                assertThat(tab.title()).hasText("Last known: All 3 nodes are ready");
                assertThat(tab.find(".tile")).hasCount(3);

                network.restore();
                tab.pollUntil(tab.find(".session"), "Live");
                assertThat(tab.banner()).isEmpty();
            }
        }
    }

    /** Uses only the keyboard, so the field must already have the focus. */
    private static void signIn(Tab tab, String token) {
        assertThat(tab.find("input[type=password]")).isFocused();
        tab.page().keyboard().insertText(token);
        tab.type("Enter");
    }
}
