// The bar at the top of every view.

import { h } from "../core/dom.js";
import { href } from "../core/route.js";
import { currentToken, forgetToken, isLocked } from "../core/token.js";
import { isStale } from "./cluster.js";
import { searchBox } from "./search-box.js";
import { badge } from "./status.js";

const CLUSTER_VIEWS = [
  ["", "Overview"],
  ["evictions", "Evictions"],
  ["pods", "Pods"],
  ["findings", "Findings"],
];
const FORM_VIEWS = [
  ["fit", "Will it fit?"],
  ["what-if", "What if?"],
  ["allocatable", "Allocatable"],
  ["swap", "Swap"],
];

/**
 * @param {Route} route
 * @param {Feed<Api.Cluster>} cluster
 * @param {HTMLElement} main
 */
export function header(route, cluster, main) {
  const section = route.segments[0] ?? "";
  /** @param {string[]} link */
  const item = ([path, name]) =>
    h("li", {}, h("a", { href: href(`/${path}`), "aria-current": path === section && "page" }, name));
  return h(
    "div.bar",
    {},
    h("button.skip", { type: "button", onclick: () => main.focus() }, "Skip to content"),
    h("a.brand", { href: href("/") }, "Plimsoll"),
    !isLocked() && [
      h(
        "nav.views",
        { "aria-label": "Views" },
        h("ul", {}, CLUSTER_VIEWS.map(item)),
        h("ul", {}, FORM_VIEWS.map(item)),
      ),
      h(
        "div.session",
        {},
        searchBox(),
        source(cluster),
        currentToken() !== null && h("button.plain", { type: "button", onclick: forgetToken }, "Forget token"),
      ),
    ],
  );
}

/** @param {Feed<Api.Cluster>} cluster */
function source({ data, error }) {
  if (error) {
    return badge(error.retryable ? "Offline" : "No access", "bad");
  }
  if (!data?.synced) {
    return badge("Connecting", "unknown");
  }
  if (data.source !== "cluster") {
    return badge(data.source, "info");
  }
  return isStale(data) ? badge("Stale", "warn") : badge("Live", "good");
}
