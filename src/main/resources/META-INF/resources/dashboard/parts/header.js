// The bar at the top of every view.

import { h } from "../core/dom.js";
import { href } from "../core/route.js";
import { currentToken, forgetToken, isLocked } from "../core/token.js";
import { isStale } from "./cluster.js";
import { navigation } from "./navigation.js";
import { searchBox } from "./search-box.js";
import { badge } from "./status.js";

/**
 * @param {Route} route
 * @param {Feed<Api.Cluster>} cluster
 * @param {HTMLElement} main
 */
export function header(route, cluster, main) {
  return h(
    "div.bar",
    {},
    h("button.skip", { type: "button", onclick: () => main.focus() }, "Skip to content"),
    h("a.brand", { href: href("/") }, "Plimsoll"),
    !isLocked() && [
      platform(cluster.data?.platform),
      h(
        "div.session",
        {},
        searchBox(),
        source(cluster),
        currentToken() !== null && h("button.plain", { type: "button", onclick: forgetToken }, "Forget token"),
      ),
      navigation(route),
    ],
  );
}

/** @param {Api.Platform | undefined} found */
function platform(found) {
  return (
    found &&
    h(
      "a.platform",
      { href: href("/platform") },
      `Kubernetes ${found.version.replace(/[-+].*/, "")}`,
      found.versionSource === "assumed" && ", assumed",
      found.provider !== "none" && ` on ${found.provider}`,
    )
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
