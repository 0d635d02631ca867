package io.plimsoll.web.dashboard;

import static io.plimsoll.lab.Child.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The dashboard in one tab. Its clock moves only when told to, so a test decides when a poll is due. */
final class Tab {
    private final Page page;
    private final String base;
    private final List<String> requests = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();
    private long now = System.currentTimeMillis();

    Tab(Page page, String base) {
        this.page = page;
        this.base = base;
        page.clock().setFixedTime(now);
        page.onRequest(request -> requests.add(request.url()));
        page.onPageError(faults::add);
        // Chromium logs each Content Security Policy violation as an error. Failed API calls are ignored here, because
        // the dashboard shows those itself.
        page.onConsoleMessage(message -> {
            if (message.type().equals("error") && !message.location().startsWith(base + "api/v1/")) {
                faults.add(message.text());
            }
        });
    }

    Page page() {
        return page;
    }

    Tab open(String view) {
        page.navigate(base + "#" + view);
        return this;
    }

    Locator find(String selector) {
        return page.locator(selector);
    }

    Locator title() {
        return find("h1");
    }

    Locator banner() {
        return find("#banner");
    }

    Locator card(String name) {
        return named(AriaRole.REGION, name);
    }

    Locator link(String name) {
        return named(AriaRole.LINK, name);
    }

    Locator field(String label) {
        return page.getByLabel(label);
    }

    Locator tile(String node) {
        return find(".tile[data-key='" + node + "']");
    }

    void press(String button) {
        named(AriaRole.BUTTON, button).click();
    }

    void type(String... keys) {
        List.of(keys).forEach(page.keyboard()::press);
    }

    /** From now on, these URLs get this answer, and do not reach the service. */
    void answer(String urls, int status, String body) {
        page.route(
                urls,
                route -> route.fulfill(
                        new Route.FulfillOptions().setStatus(status).setBody(body)));
    }

    void pass(Duration time) {
        now += time.toMillis();
        page.clock().setFixedTime(now);
    }

    /** Returns once the dashboard's poll timer has fired, and any calls that it made have been recorded. */
    void awaitPollTimer() {
        // The timer checks for due polls and then rewrites every <time> element, so a new one shows that it has run.
        page.evaluate("""
                () => document.body.append(Object.assign(document.createElement("time"), {
                  id: "probe", dateTime: new Date().toISOString() }))
                """);
        page.waitForFunction("() => document.getElementById('probe').textContent !== ''");
        page.evaluate("() => document.getElementById('probe').remove()");
    }

    /** Advances the clock through one poll after another, until the element has the text. */
    void pollUntil(Locator element, String text) {
        eventually().pollInterval(Duration.ofMillis(300)).untilAsserted(() -> {
            pass(Duration.ofSeconds(30));
            assertThat(String.join("\n", element.allTextContents())).contains(text);
        });
    }

    /** The API calls so far, without the {@code api/v1} prefix. */
    List<String> calls() {
        String prefix = base + "api/v1";
        return requests.stream()
                .filter(url -> url.startsWith(prefix))
                .map(url -> url.substring(prefix.length()))
                .toList();
    }

    /** Returns and clears the errors so far, for a test that causes them on purpose. */
    List<String> takeFaults() {
        List<String> taken = List.copyOf(faults);
        faults.clear();
        return taken;
    }

    void assertFitsTheWidth(String view) {
        PlaywrightAssertions.assertThat(find(".loading")).hasCount(0);
        assertThat(page.evaluate("document.documentElement.scrollWidth"))
                .as(view)
                .isEqualTo(page.viewportSize().width);
        assertNoErrors();
    }

    void assertNoErrors() {
        assertThat(find("[style]").count()).as("inline styles").isZero();
        assertThat(find("body").textContent()).doesNotContain("undefined", "NaN", "[object");
        assertThat(faults).as("script errors and violations of the policy").isEmpty();
        assertThat(requests)
                .allMatch(url ->
                        url.equals(base) || url.startsWith(base + "dashboard/") || url.startsWith(base + "api/v1/"));
    }

    private Locator named(AriaRole role, String name) {
        return page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
    }
}
