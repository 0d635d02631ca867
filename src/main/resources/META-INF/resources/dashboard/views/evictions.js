// When each pod on an unhealthy or tainted node will be evicted.

import { withQuery } from "../core/api.js";
import { countdown } from "../core/clock.js";
import { h } from "../core/dom.js";
import { watch } from "../core/feeds.js";
import { count } from "../core/format.js";
import { hrefWith } from "../core/route.js";
import { choices, noItems, PAGE_SIZE, pager, search, toolbar } from "../parts/filters.js";
import { card, heading, loaded, notes, quiet, table } from "../parts/layout.js";
import { nodeLink, podLink, workloadLink } from "../parts/links.js";
import { zoneLink } from "../parts/mentions.js";
import { inNamespace } from "../parts/namespace.js";
import { badge, stateName } from "../parts/status.js";

const STATES = ["Scheduled", "WaitingForTaint", "Halted", "Tolerated"];
const NONE = "No known pod is on a node that has a NoExecute taint, or whose Ready condition is False or Unknown.";

/**
 * @param {Route} route
 * @returns {Page}
 */
export function evictions({ query: { state, namespace, node, continue: from } }) {
  /** @type {Feed<Api.Evictions>} */
  const feed = watch(
    withQuery("/evictions", { state, namespace, node, order: "soonest", limit: PAGE_SIZE, continue: from }),
  );
  /** @type {[string, string][]} */
  const states = STATES.map((name) => [name, stateName(name)]);
  const list = loaded(feed, (page) => [
    node &&
      h(
        "p",
        {},
        "Only the pods of ",
        nodeLink(node),
        ". ",
        h("a", { href: hrefWith({ node: undefined }) }, "Show all nodes"),
      ),
    notes(page.warnings),
    page.items.length > 0
      ? [h("p", {}, inWords(page.workloads)), rows(page.items)]
      : noItems(state || namespace || node ? "No pod matches." : NONE),
    pager(page),
  ]);
  return {
    title: "Evictions",
    content: [
      heading(
        "Evictions",
        "What the controller manager will do to the pods of unhealthy or tainted nodes, if nothing changes.",
      ),
      card(
        "Soonest first",
        inNamespace(namespace, list),
        toolbar(search("Namespace", "namespace"), choices("State", "state", [["", "All"], ...states])),
      ),
    ],
  };
}

/** @param {Api.WorkloadEvictions[]} workloads */
export function evictionTotals(workloads) {
  /** @param {"scheduled" | "waitingForTaint" | "halted" | "tolerated"} state */
  const sum = (state) => workloads.reduce((total, workload) => total + workload[state], 0);
  const times = workloads.flatMap(({ notBefore }) => notBefore ?? []);
  return {
    due: sum("scheduled") + sum("waitingForTaint"),
    halted: sum("halted"),
    tolerated: sum("tolerated"),
    first: times.sort((one, other) => Date.parse(one) - Date.parse(other)).at(0),
  };
}

/** @param {Api.WorkloadEvictions[]} workloads */
function inWords(workloads) {
  const { due, halted, tolerated, first } = evictionTotals(workloads);
  return [
    due > 0 && [
      h("strong", {}, `${count(due, "pod")} will be evicted`),
      first && [", the first ", countdown(first)],
      ". ",
    ],
    halted > 0 && `${count(halted, "pod")} will not be evicted while evictions are halted. `,
    tolerated > 0 && `${count(tolerated, "pod tolerates", "pods tolerate")} the taints with no time limit.`,
  ];
}

/** @param {Api.Eviction[]} items */
function rows(items) {
  return table(items, ({ namespace, pod }) => `${namespace}/${pod}`, [
    ["Evicted", evictionTime, "tight"],
    ["Pod", ({ namespace, pod, owner }) => [podLink(namespace, pod), owner && quiet(workloadLink(namespace, owner))]],
    ["Node", ({ node, zone }) => [nodeLink(node), zone && quiet(zoneLink(zone))]],
    ["State", ({ state }) => badge(state), "tight"],
    ["Why", ({ reason }) => reason, "prose"],
  ]);
}

/** @param {Api.Eviction} eviction */
function evictionTime({ state, notBefore, expectedBy }) {
  if (!notBefore) {
    return quiet(state === "Tolerated" ? "never" : "not while halted");
  }
  return [h("strong", {}, countdown(notBefore)), expectedBy && quiet(["at the latest ", countdown(expectedBy)])];
}
