// A simulation's answer, worst first.

import { path } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { watch } from "../../core/feeds.js";
import { amount, bytes, count, duration, number, resourceName, words, zoneName } from "../../core/format.js";
import { drainBlockers, impacts } from "../../parts/disruption.js";
import { fitResult } from "../../parts/fit-result.js";
import { card, more, notEvaluated, notes, quiet, table } from "../../parts/layout.js";
import { firstFew, nodeLink, podLink, poolLink } from "../../parts/links.js";
import { nodeReference, ownerReference, podKeyLink, withLinks, zoneLink } from "../../parts/mentions.js";
import { scaleUpAnswer } from "../../parts/scale-up.js";
import { badge, fix } from "../../parts/status.js";
import { evictionRate, zoneKey } from "../../parts/zone.js";
import { headline } from "./headline.js";

const CAUSES = new Map([
  ["Rejected", "rejected by the restarted kubelet"],
  ["Preempted", "preempted"],
  ["JobFailed", "its Job fails"],
]);
const OBSTACLES = new Map([
  ["BlockedByBudget", "A PodDisruptionBudget blocks the eviction"],
  ["KubeletRefuses", "The new node's kubelet refuses the replacement"],
  ["AdmissionRefused", "The API server refuses the replacement"],
  ["QuotaRefused", "A ResourceQuota refuses the replacement"],
  ["ToleratesForEver", "Never evicted"],
  ["StatefulSetWaits", "The StatefulSet waits for the old pod"],
  ["JobWaits", "The Job waits for the old pod"],
]);

/** @param {Api.Simulation} answer */
export function result(answer) {
  const { replaced, timeline, workloads, neededNodes, blockers, reconfigured, nowPlaced, manifests } = answer;
  // A pod that cannot be evicted keeps running. It is listed with what blocks the drain.
  const stranded = answer.stranded.filter(({ obstacle }) => obstacle !== "BlockedByBudget" || blockers.length === 0);
  return [
    headline(answer),
    notes(answer.warnings),
    notEvaluated(answer.unchecked.map((text) => text.replace("loseNodes", "“Lose nodes”"))),
    notes(neededNodes.map(needed), "info"),
    blockers.length > 0 && card("What blocks the drain", drainBlockers(blockers)),
    stranded.length > 0 && card("Not replaced", strandedPods(stranded)),
    workloads.length > 0 &&
      card("Ready replicas", [
        impacts(answer),
        replaced.length > 0 && more("Where each replacement runs", moves(replaced)),
      ]),
    reconfigured.length > 0 && card("Reconfigured nodes", newSettings(reconfigured)),
    nowPlaced.length > 0 && card("Pending pods that would then fit", placedPods(nowPlaced)),
    timeline.length > 0 && card("Timeline", h("ol.timeline", {}, timeline.map(step))),
    manifests && [h("h2", {}, "The manifests, before any node is lost or drained"), fitResult(manifests)],
    card("Zones afterwards", zonesAfterwards(answer.zones)),
  ];
}

/** @param {Api.Simulation["neededNodes"][number]} nodes */
function needed({ like, count: size, pool, zone }) {
  return [
    `The cluster needs ${count(size, "more node")}`,
    " like ",
    // It may also be a NodeClaim, or an instance type that no node has yet.
    watch(path`/nodes/${like}`).data ? nodeLink(like) : like,
    pool && [" in the pool ", poolLink(pool)],
    zone && [", in ", zoneLink(zone)],
    ".",
  ];
}

/** @param {Api.Simulation["timeline"][number]} next */
function step({ afterSeconds, event }) {
  return h("li", {}, h("span.when", {}, `+${duration(afterSeconds)}`), h("div", {}, event));
}

/** @param {Api.Simulation["stranded"]} pods */
function strandedPods(pods) {
  /**
   * A StatefulSet's pod may wait for another one, which its reason names.
   * @param {string} namespace
   * @param {string} reason
   */
  const others = (namespace, reason) =>
    pods
      .filter((other) => other.namespace === namespace && reason.includes(other.pod))
      .map(({ pod }) => ({ kind: "Pod", namespace, name: pod }));
  return table(pods, ({ namespace, pod }) => `${namespace}/${pod}`, [
    [
      "Pod",
      ({ namespace, pod, from, cause }) => [
        podLink(namespace, pod),
        quiet(["on ", nodeLink(from), CAUSES.has(cause) && `, ${CAUSES.get(cause)}`]),
      ],
    ],
    [
      "Why",
      ({ namespace, owner, from, obstacle, reason, fix: remedy, scaleUp }) => [
        h("strong", {}, OBSTACLES.get(obstacle) ?? words(obstacle)),
        quiet(
          withLinks(reason, [
            ...nodeReference(from),
            ...ownerReference(namespace, owner),
            ...others(namespace, reason),
          ]),
        ),
        scaleUp && scaleUpAnswer(scaleUp),
        fix(remedy),
      ],
      "prose",
    ],
  ]);
}

/** @param {Api.Simulation["replaced"]} pods */
function moves(pods) {
  return table(pods, ({ namespace, pod }) => `${namespace}/${pod}`, [
    ["Pod", ({ namespace, pod, cause }) => [podLink(namespace, pod), CAUSES.has(cause) && quiet(CAUSES.get(cause))]],
    ["From", ({ from }) => nodeLink(from)],
    ["To", ({ node }) => nodeLink(node)],
  ]);
}

/** @param {Api.Simulation["nowPlaced"]} pods */
function placedPods(pods) {
  return table(pods, ({ namespace, pod }) => `${namespace}/${pod}`, [
    ["Pod", ({ namespace, pod }) => podLink(namespace, pod)],
    ["Node", ({ node }) => nodeLink(node)],
  ]);
}

/** @param {Api.Simulation["reconfigured"]} nodes */
function newSettings(nodes) {
  const worstFirst = nodes.toSorted((one, other) => other.unfit.length - one.unfit.length);
  return table(worstFirst, ({ node }) => node, [
    ["Node", ({ node }) => nodeLink(node)],
    ["Allocatable", allocatableChanges],
    ["Rejected pods", ({ unfit }) => (unfit.length > 0 ? firstFew(unfit, podKeyLink) : quiet("None"))],
  ]);
}

/** @param {Api.Simulation["reconfigured"][number]} node */
function allocatableChanges({ allocatableBefore: before, allocatable: after, swap }) {
  const changed = Object.keys(after).filter((name) => after[name] !== before[name]);
  const swapTotal = swap.reduce((total, { limit }) => total + (limit ?? 0), 0);
  return [
    changed.length === 0 && quiet("Unchanged"),
    changed.map((name) =>
      h(
        "p",
        {},
        h("span.quiet", {}, `${resourceName(name)} `),
        `${amount(name, before[name] ?? 0)} → ${amount(name, after[name])}`,
      ),
    ),
    swap.length > 0 && quiet(`Swap limits: ${bytes(swapTotal)} for ${count(swap.length, "container")}`),
  ];
}

/** @param {Api.Zone[]} zones */
function zonesAfterwards(zones) {
  return table(zones, zoneKey, [
    ["Zone", (zone) => zoneLink(zone.zone) || zoneName(zone)],
    ["State", ({ state }) => badge(state)],
    ["Evictions", evictionRate],
    ["Unhealthy", ({ unhealthy, size }) => `${number(unhealthy)} of ${number(size)}`, "figure"],
  ]);
}
