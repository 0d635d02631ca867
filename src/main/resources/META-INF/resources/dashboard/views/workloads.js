// Every workload, with its replicas and its problems.

import { withQuery } from "../core/api.js";
import { h } from "../core/dom.js";
import { COSTLY, watch } from "../core/feeds.js";
import { words } from "../core/format.js";
import { choices, noItems, PAGE_SIZE, pager, search, toolbar } from "../parts/filters.js";
import { card, heading, loaded, notes, quiet, table } from "../parts/layout.js";
import { workloadLink } from "../parts/links.js";
import { namespaceLink } from "../parts/mentions.js";
import { inNamespace } from "../parts/namespace.js";
import { health, progress, readyReplicas } from "../parts/workload.js";

/** @type {[string, string][]} */
const KINDS = [
  ["", "All kinds"],
  ["deployment", "Deployments"],
  ["statefulset", "StatefulSets"],
  ["daemonset", "DaemonSets"],
  ["job", "Jobs"],
  ["cronjob", "CronJobs"],
];
/** @type {[string, string][]} */
const HEALTH = [
  ["", "Any health"],
  ["true", "Unhealthy"],
];

/**
 * @param {Route} route
 * @returns {Page}
 */
export function workloads({ query: { namespace, kind, unhealthy, continue: from } }) {
  /** @type {Feed<Api.Workloads>} */
  const feed = watch(withQuery("/workloads", { namespace, kind, unhealthy, limit: PAGE_SIZE, continue: from }), COSTLY);
  const list = loaded(feed, (page) => [
    notes(page.warnings),
    page.items.length > 0
      ? workloadTable(page)
      : noItems(
          page.warnings.length > 0 ? "No known workload matches. See the warning above." : "No workload matches.",
        ),
    pager(page),
  ]);
  const filters = toolbar(
    search("Namespace", "namespace"),
    choices("Kind", "kind", KINDS),
    choices("Health", "unhealthy", HEALTH),
  );
  return {
    title: "Workloads",
    content: [
      heading("Workloads", "The controllers of pods: how many replicas are ready, and what is wrong with the others."),
      card("By namespace", inNamespace(namespace, list), filters),
    ],
  };
}

/** @param {Api.Workloads} page */
function workloadTable({ items, warnings }) {
  return table(items, ({ namespace, kind, name }) => `${namespace}/${kind}/${name}`, [
    ["Workload", ({ namespace, kind, name }) => workloadLink(namespace, `${kind}/${name}`)],
    ["Namespace", ({ namespace }) => namespaceLink(namespace)],
    ["Health", (workload) => health(workload, warnings)],
    ["Ready", readyReplicas],
    ["Progress", progress],
    ["Problems", problems],
  ]);
}

/** @param {Api.WorkloadRow} workload */
function problems({ problemCodes, podProblemCodes, uncertain }) {
  const [first, ...others] = [...problemCodes, ...podProblemCodes].map(words);
  return (
    first && [h("p", {}, first, uncertain && ", probably"), others.length > 0 && quiet(`Also: ${others.join(", ")}`)]
  );
}
