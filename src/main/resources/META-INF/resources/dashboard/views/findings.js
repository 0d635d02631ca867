// Configuration that works today, but is likely to cause trouble later.

import { withQuery } from "../core/api.js";
import { h } from "../core/dom.js";
import { COSTLY, watch } from "../core/feeds.js";
import { count } from "../core/format.js";
import { hrefWith } from "../core/route.js";
import { choices, noItems, PAGE_SIZE, pager, search, toolbar } from "../parts/filters.js";
import { findingEntry } from "../parts/finding.js";
import { card, heading, loaded, notes, quiet } from "../parts/layout.js";
import { inNamespace } from "../parts/namespace.js";

/** @type {[string, string][]} */
const SEVERITIES = [
  ["", "All"],
  ["error", "Errors"],
  ["warning", "Warnings"],
  ["info", "Info"],
];

/**
 * @param {Route} route
 * @returns {Page}
 */
export function findings({ query: { severity, namespace, code, continue: from } }) {
  /** @type {Feed<Api.Findings>} */
  const feed = watch(withQuery("/findings", { severity, namespace, code, limit: PAGE_SIZE, continue: from }), COSTLY);
  const list = loaded(feed, (page) => [
    code &&
      h("p", {}, "Only ", h("code", {}, code), ". ", h("a", { href: hrefWith({ code: undefined }) }, "Show all codes")),
    page.items.length > 0 ? h("ol.entries", {}, page.items.map(findingEntry)) : noItems(nothingFound(page, severity)),
    pager(page),
    notes(
      page.unchecked.map((text) => `Not checked: ${text}`),
      "unknown",
    ),
    page.ignored > 0 && quiet(`${count(page.ignored, "finding is", "findings are")} ignored.`),
  ]);
  return {
    title: "Findings",
    content: [
      heading("Findings", "Configuration that works today, but is likely to cause trouble later."),
      card(
        "Worst first",
        inNamespace(namespace, list),
        toolbar(search("Namespace", "namespace"), choices("Severity", "severity", SEVERITIES)),
      ),
    ],
  };
}

/**
 * @param {Api.Findings} page
 * @param {string | undefined} severity
 */
function nothingFound({ unchecked }, severity) {
  const nothing = severity ? `Nothing with the severity ${severity} was found` : "Nothing was found";
  return unchecked.length > 0 ? `${nothing}, but not everything could be checked.` : `${nothing}.`;
}
