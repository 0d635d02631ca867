// Configuration that works today, but is likely to cause trouble later.

import { withQuery } from "../core/api.js";
import { h } from "../core/dom.js";
import { COSTLY, watch } from "../core/feeds.js";
import { count, words } from "../core/format.js";
import { choices, noItems, PAGE_SIZE, pager, search, toolbar } from "../parts/filters.js";
import { card, heading, loaded, notes, quiet } from "../parts/layout.js";
import { firstFew, nodeLink, referenceHref } from "../parts/links.js";
import { namespaceLink, withLinks, zoneLink } from "../parts/mentions.js";
import { inNamespace } from "../parts/namespace.js";
import { entry, fix, toneOf } from "../parts/status.js";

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
export function findings({ query: { severity, namespace, continue: from } }) {
  /** @type {Feed<Api.Findings>} */
  const feed = watch(withQuery("/findings", { severity, namespace, limit: PAGE_SIZE, continue: from }), COSTLY);
  const list = loaded(feed, (page) => [
    page.items.length > 0 ? h("ol.entries", {}, page.items.map(finding)) : noItems(nothingFound(page, severity)),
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

/** @param {Api.Finding} found */
function finding({ code, severity, subject, count: size, nodes, message, fix: remedy, references }) {
  const where = nodes
    ? firstFew(nodes, nodeLink, 5, size)
    : quiet([subjectLink(subject, references), size > 1 && `, ${count(size, "replica")}`]);
  return entry(
    {
      key: `${code} ${subject}`,
      tone: toneOf(severity),
      title: words(code),
      aside: [`${severity} · `, h("code", {}, code)],
    },
    h(
      "div.finding",
      {},
      h("div", {}, where, h("p", {}, withLinks(message, references))),
      fix(withLinks(remedy, references)),
    ),
  );
}

/**
 * A subject without a page of its own, such as a PodDisruptionBudget, leads to the workloads of its namespace.
 * @param {string} subject such as `Deployment shop/web`
 * @param {Api.Reference[]} references
 */
function subjectLink(subject, [first]) {
  const [kind, name] = subject.split(/ (.*)/);
  if (kind === "Zone") {
    return ["Zone ", zoneLink(name)];
  }
  if (first?.kind !== kind) {
    return subject;
  }
  const url = referenceHref(first);
  if (url) {
    return [`${kind} `, h("a.name", { href: url }, name)];
  }
  return first.namespace ? [`${kind} `, namespaceLink(first.namespace), `/${first.name}`] : subject;
}
