// What is wrong, worst first: zones, nodes, evictions, pods, and then findings.

import { path } from "../../core/api.js";
import { countdown } from "../../core/clock.js";
import { h } from "../../core/dom.js";
import { watch } from "../../core/feeds.js";
import { count, number, words, zoneName } from "../../core/format.js";
import { href } from "../../core/route.js";
import { lacksPods } from "../../parts/cluster.js";
import { empty, loaded, quiet } from "../../parts/layout.js";
import { firstFew, nodeLink } from "../../parts/links.js";
import { signalMessage, zoneLink } from "../../parts/mentions.js";
import { entry } from "../../parts/status.js";
import { zoneKey } from "../../parts/zone.js";
import { evictionTotals } from "../evictions.js";

/** Each cause that is shown needs one more API call, for its message. */
const CAUSES_SHOWN = 6;
const CAUSES = new Map([
  ["Ready", "Kubelet down or not ready"],
  ["Machine", "Machine stopped, shutting down or not initialized"],
  ["Heartbeat", "Heartbeat lost"],
  ["MemoryPressure", "Low on memory"],
  ["DiskPressure", "Low on disk space or inodes"],
  ["PIDPressure", "Low on process IDs"],
  ["StartupTaints", "A startup taint is still set"],
  ["CriticalDaemonSets", "A node-critical DaemonSet pod is not ready"],
  ["Devices", "Unhealthy devices"],
]);

/** @param {Overview} feeds */
export function attention({ cluster, zones, nodes, evictions, pods, errors }) {
  const entries = [
    disruptions(zones.data?.items ?? []),
    failures(nodes.data?.items ?? []),
    pendingEvictions(evictions.data?.workloads ?? []),
    neverReported(nodes.data?.items ?? []),
    pods.data ? podProblems(pods.data) : [],
    lacksPods(cluster.data) ? [unknownPods()] : [],
    errors.data ? seriousFindings(errors.data) : [],
  ].flat();
  /** @type {Feed<unknown>[]} */
  const all = [zones, nodes, evictions, pods, errors];
  // Missing data must not look like "nothing needs attention".
  const incomplete = all.find((feed) => feed.error) ?? all.find((feed) => !feed.data);
  return [
    entries.length > 0 ? h("ol.entries", {}, entries) : !incomplete && empty("Nothing needs attention."),
    incomplete && loaded(incomplete, () => null),
  ];
}

/** @param {Api.Zone[]} zones */
function disruptions(zones) {
  return zones
    .filter((zone) => zone.state !== "Normal")
    .map((zone) =>
      entry(
        { key: zoneKey(zone), tone: "bad", title: [zoneLink(zone.zone) || zoneName(zone), `: ${words(zone.state)}`] },
        quiet(zone.reason),
      ),
    );
}

/** @param {Api.Node[]} nodes */
function failures(nodes) {
  const unready = nodes.filter((node) => node.verdict === "NotReady");
  const groups = largestFirst(Map.groupBy(unready, (node) => node.failing[0]));
  const rest = groups.slice(CAUSES_SHOWN).flatMap(([, group]) => group);
  const shown = groups.slice(0, CAUSES_SHOWN).map(([signal, group]) => {
    /** @type {Feed<Api.Readiness>} */
    const { data } = watch(path`/nodes/${group[0].name}/readiness`);
    const message = data?.signals.find(({ name }) => name === signal)?.message;
    const evidence = message && [
      group.length > 1 && [nodeLink(group[0].name), ": "],
      signalMessage({ name: signal, message }),
    ];
    return nodeEntry("bad", CAUSES.get(signal) ?? words(signal), group, evidence);
  });
  return rest.length > 0 ? [...shown, nodeEntry("bad", "Not ready for other reasons", rest)] : shown;
}

/** @param {Api.Node[]} nodes */
function neverReported(nodes) {
  const unknown = nodes.filter((node) => node.verdict === "Unknown");
  return unknown.length > 0 ? [nodeEntry("unknown", "No kubelet has reported yet", unknown)] : [];
}

/**
 * @param {Tone} tone
 * @param {string} title
 * @param {Api.Node[]} nodes
 * @param {Content} [evidence]
 */
function nodeEntry(tone, title, nodes, evidence) {
  return entry(
    { key: title, tone, title, aside: firstFew(nodes, (node) => nodeLink(node.name), 2) },
    evidence && h("p.quiet.clamped", {}, evidence),
    // The signal Ready fails exactly when the Ready condition is False or Unknown.
    tone === "bad" &&
      nodes.every((node) => !node.failing.includes("Ready")) &&
      quiet(`kubectl shows ${nodes.length === 1 ? "it" : "them"} as Ready.`),
  );
}

/** @param {Api.WorkloadEvictions[]} workloads */
function pendingEvictions(workloads) {
  const { due, halted, first } = evictionTotals(workloads);
  return [
    due > 0 &&
      linked(
        "due",
        `${count(due, "pod")} will be evicted`,
        "/evictions",
        first && ["The first may be evicted ", countdown(first), "."],
      ),
    halted > 0 &&
      linked(
        "halted",
        `${count(halted, "pod is", "pods are")} stuck on unhealthy nodes`,
        "/evictions?state=Halted",
        "Evictions are halted.",
      ),
  ].filter((made) => made !== false);
}

/** @param {Api.List<Api.Pod>} pods */
function podProblems({ items, continue: more }) {
  const title = `${more ? "Over " : ""}${count(items.length, "pod has a problem", "pods have problems")}`;
  return items.length > 0 ? [linked("pods", title, "/pods", mostCommon(items.map((pod) => pod.problemCodes[0])))] : [];
}

function unknownPods() {
  return entry(
    { key: "unknown pods", tone: "unknown", title: "Some or all pods are unknown" },
    quiet("Their problems, requests and evictions are missing from every page."),
  );
}

/** @param {Api.List<Api.Finding>} findings */
function seriousFindings({ items, continue: more }) {
  const title = `${more ? "Over " : ""}${count(items.length, "serious finding")} may cause trouble later`;
  return items.length > 0
    ? [linked("findings", title, "/findings?severity=error", mostCommon(items.map(({ code }) => code)))]
    : [];
}

/**
 * @param {string} key
 * @param {string} title
 * @param {string} view
 * @param {Content} detail
 */
function linked(key, title, view, detail) {
  return entry({ key, tone: "warn", title: h("a", { href: href(view) }, title) }, quiet(detail));
}

/** @param {string[]} codes */
function mostCommon(codes) {
  const groups = largestFirst(Map.groupBy(codes, (code) => code));
  const named = groups
    .slice(0, 4)
    .map(([code, all]) => (all.length > 1 ? `${words(code)} (${number(all.length)})` : words(code)));
  return [...named, ...(groups.length > 4 ? ["and others"] : [])].join(", ");
}

/**
 * @template T
 * @param {Map<string, T[]>} groups
 */
function largestFirst(groups) {
  return [...groups].sort(([, one], [, other]) => other.length - one.length);
}
