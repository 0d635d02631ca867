// One node: is it really ready, and how much room does it have for pods?

import { path, withQuery } from "../core/api.js";
import { ago, lasting } from "../core/clock.js";
import { h } from "../core/dom.js";
import { COSTLY, watch } from "../core/feeds.js";
import { bytes, number, words } from "../core/format.js";
import { href } from "../core/route.js";
import { lacksPods, watchCluster } from "../parts/cluster.js";
import { noItems, PAGE_SIZE, pager, toolbar } from "../parts/filters.js";
import { card, eventList, facts, heading, loaded, more, notes, quiet, stack, table } from "../parts/layout.js";
import { ledger } from "../parts/ledger.js";
import { firstFew, historyLink, podLink, poolLink } from "../parts/links.js";
import { signalMessage, zoneLink } from "../parts/mentions.js";
import { podTable } from "../parts/pod-table.js";
import { badge, entry, toneOf } from "../parts/status.js";
import { swapLimits } from "../parts/swap-limits.js";
import { devices } from "./node/devices.js";
import { numaZones } from "./node/numa.js";
import { shutdownOrder } from "./node/shutdown.js";
import { differingVerdicts } from "./node/verdicts.js";

const WORST_FIRST = ["Fail", "Warn", "Unknown", "Pass"];
const SETTINGS = {
  kubelet: "The reservations were read from the node's kubelet.",
  declared: "The reservations come from the kubelet settings declared in Plimsoll's configuration.",
  provider: "The kubelet's settings are unknown. Reservations are shown where a provider's formula fits exactly.",
  none: "The kubelet's settings are unknown, so its reservations and thresholds are shown as unexplained.",
};

/**
 * @param {Route} route
 * @returns {Page}
 */
export function node({ segments: [, name], query }) {
  const base = path`/nodes/${name}`;
  /** @type {Feed<Api.NodeDetail>} */
  const detail = watch(base);
  if (!detail.data) {
    const past =
      detail.error?.status === 404 &&
      h("p", {}, historyLink({ node: name }, "If it was deleted, its history may say what happened."));
    return { title: name, content: [heading(name, "Node"), loaded(detail, () => null), past] };
  }
  /** @type {Feed<Api.Readiness>} */
  const readiness = watch(`${base}/readiness`);
  const pods = watch(withQuery("/pods", { node: name, limit: PAGE_SIZE * 2, continue: query.continue }), COSTLY);
  const events = watch(`${base}/events`, COSTLY);
  const content = loaded(detail, (data) => [
    heading(name, subtitle(data), [badge(data.verdict), !data.schedulable && badge("Cordoned", "idle")]),
    differingVerdicts(data, readiness.data),
    h(
      "div.columns",
      {},
      stack(
        card(
          "Evidence",
          loaded(readiness, evidence),
          toolbar(
            h("a", { href: href("/what-if", { node: name }) }, "What if this node is lost?"),
            h("a", { href: href("/what-if", { drain: name }) }, "Or drained?"),
          ),
        ),
        card(
          "History",
          [loaded(readiness, history), loaded(events, nodeEvents)],
          historyLink({ node: name }, "All records"),
        ),
        card("About", about(data)),
        shutdownOrder(data),
      ),
      stack(
        card("Resources", loaded(watch(`${base}/allocatable`), load)),
        devices(data),
        numaZones(data),
        card(
          "Pods",
          loaded(pods, (page) => [
            page.items.length > 0
              ? podTable(page.items, "Phase")
              : noItems(lacksPods(watchCluster().data) ? "Its pods are unknown." : "This node has no pods."),
            pager(page),
          ]),
        ),
        card("Swap", loaded(watch(`${base}/swap`), swap)),
        card("Pressure", loaded(watch(`${base}/pressure`, COSTLY), pressure)),
      ),
    ),
  ]);
  return { title: name, content };
}

/** @param {Api.NodeDetail} detail */
function subtitle({ zone, pool, roles }) {
  return [
    "Node",
    zone && [" · zone ", zoneLink(zone)],
    pool && [" · pool ", poolLink(pool)],
    roles.map((role) => ` · ${role}`),
  ];
}

/** @param {Api.Readiness} readiness */
function evidence({ signals }) {
  const sorted = signals.toSorted((one, other) => WORST_FIRST.indexOf(one.status) - WORST_FIRST.indexOf(other.status));
  return h(
    "ul.entries.compact",
    {},
    sorted.map(({ name, status, message, since }) =>
      entry(
        { key: name, tone: toneOf(status), title: name, aside: [status, since && [" ", lasting(since)]] },
        status === "Pass" ? quiet(message) : h("p", {}, signalMessage({ name, message })),
      ),
    ),
  );
}

/** @param {Api.Readiness} readiness */
function history({ transitions }) {
  if (transitions.length === 0) {
    return quiet(
      watchCluster().data?.source === "cluster"
        ? "The node's verdict has not changed while Plimsoll has been watching."
        : "Plimsoll is not watching a cluster, so it sees no changes of the verdict.",
    );
  }
  return h(
    "ol.timeline",
    {},
    transitions.map(({ at, from, to, evidence: signals }) =>
      h(
        "li",
        {},
        h("span.when", {}, ago(at)),
        h(
          "div",
          {},
          h("strong", {}, `${words(from)} → ${words(to)}`),
          signals.map((signal) => quiet([`${signal.name}: `, signalMessage(signal)])),
        ),
      ),
    ),
  );
}

/** @param {Api.List<Api.Event> & {unavailable?: string}} events */
function nodeEvents({ items, unavailable }) {
  return [
    unavailable && notes([`Events are unavailable: ${unavailable}`], "unknown"),
    items.length > 0 && [h("h3", {}, "Events"), eventList(items)],
  ];
}

/** @param {Api.NodeDetail} detail */
function about({ createdAt, versions, taints, labels }) {
  /** @param {string[]} texts */
  const codes = (texts) => texts.length > 0 && texts.map((text) => h("p", {}, h("code", {}, text)));
  return [
    facts([
      ["Created", ago(createdAt)],
      ["Kubelet", versions.kubelet],
      ["Runtime", versions.containerRuntime],
      ["System", [versions.osImage, versions.kernel, versions.architecture].filter(Boolean).join(", ")],
      ["Taints", codes(taints.map(({ key, value, effect }) => `${key}${value ? `=${value}` : ""}:${effect}`))],
    ]),
    more("Labels", codes(Object.entries(labels).map(([key, value]) => `${key}=${value}`))),
  ];
}

/** @param {Api.Ledger} answer */
function load({ resources, warnings, configSource = "none" }) {
  return [
    notes(warnings),
    ledger(resources),
    quiet(
      `The mark on each bar is the node's allocatable: the most that its pods can request. ${SETTINGS[configSource]}`,
    ),
  ];
}

/** @param {Api.Swap} answer */
function swap({ swapBehavior, swapCapacity, containers, warnings }) {
  const limits = swapLimits(containers);
  const none = containers.every(({ limit }) => !limit);
  return [
    notes(warnings),
    facts([
      ["Behaviour", swapBehavior ?? "Unknown"],
      ["Capacity", typeof swapCapacity === "number" ? bytes(swapCapacity) : "Unknown"],
    ]),
    containers.length > 0 && (none ? more("Each container's limit", limits) : limits),
  ];
}

/** @param {Api.Pressure} answer */
function pressure({ known, reason, signals, evictionOrder, warnings }) {
  if (!known) {
    return quiet(`The node's actual usage is unknown. ${reason}`);
  }
  /**
   * @param {string} signal
   * @param {number | undefined} value
   */
  const level = (signal, value) => (value === undefined ? "–" : (/inodes|^pid/.test(signal) ? number : bytes)(value));
  return [
    notes(warnings),
    table(signals, ({ signal }) => signal, [
      [
        "Signal",
        ({ signal, untilHard = 0, untilSoft = 0 }) => [
          signal,
          " ",
          Math.min(untilHard, untilSoft) < 0 && badge("Crossed", "bad"),
        ],
      ],
      ["Available", ({ signal, available }) => level(signal, available), "figure"],
      ["Soft threshold", ({ signal, soft }) => level(signal, soft), "figure"],
      ["Hard threshold", ({ signal, hard }) => level(signal, hard), "figure"],
    ]),
    facts([
      [
        "Evicted first",
        evictionOrder.length > 0 && firstFew(evictionOrder, ({ namespace, pod }) => podLink(namespace, pod)),
      ],
    ]),
  ];
}
