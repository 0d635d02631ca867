// One finding of the audit.

import { h } from "../core/dom.js";
import { count, words } from "../core/format.js";
import { href } from "../core/route.js";
import { quiet } from "./layout.js";
import { firstFew, nodeLink, referenceHref } from "./links.js";
import { namespaceLink, withLinks, zoneLink } from "./mentions.js";
import { entry, fix, toneOf } from "./status.js";

/** @param {Api.Finding} found */
export function findingEntry({ code, severity, subject, count: size, nodes, message, fix: remedy, references }) {
  const where = nodes
    ? firstFew(nodes, nodeLink, 5, size)
    : quiet([subjectLink(subject, references), size > 1 && `, ${count(size, "replica")}`]);
  return entry(
    {
      key: `${code} ${subject}`,
      tone: toneOf(severity),
      title: words(code),
      aside: [
        `${severity} · `,
        h("a", { href: href("/findings", { code }), title: "All findings with this code" }, h("code", {}, code)),
      ],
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
