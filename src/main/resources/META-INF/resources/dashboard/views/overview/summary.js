// The headline, and the few figures beneath it.

import { h } from "../../core/dom.js";
import { amount, count, number, percent, resourceName, zoneName } from "../../core/format.js";
import { href } from "../../core/route.js";
import { isOutdated, lacksPods, watchCluster } from "../../parts/cluster.js";
import { fullness, meter } from "../../parts/meter.js";
import { icon } from "../../parts/status.js";
import { evictionTotals } from "../evictions.js";

/**
 * @param {Api.Cluster} cluster
 * @param {Overview} feeds
 */
export function summary(cluster, feeds) {
  const [tone, title] = headline(cluster, feeds);
  const outdated = isOutdated(feeds.cluster);
  const { pods, errors, evictions } = feeds;
  const due = evictions.data && evictionTotals(evictions.data.workloads).due;
  return h(
    "section.summary",
    { "aria-label": "Summary" },
    h(
      "div.headline",
      {},
      icon(outdated ? "unknown" : tone),
      h("div", {}, h("h1", {}, outdated && "Last known: ", title), h("p.lead", {}, lead(cluster, feeds.zones.data))),
    ),
    h(
      "div.figures",
      {},
      countCard("Pods to be evicted", "/evictions", evictions, due),
      countCard("Pods with problems", "/pods", pods, pods.data?.items.length, pods.data?.continue),
      countCard(
        "Serious findings",
        "/findings?severity=error",
        errors,
        errors.data?.items.length,
        errors.data?.continue,
      ),
      ["cpu", "memory"].map((resource) => load(cluster.totals, resource)),
    ),
  );
}

/**
 * @param {Api.Cluster} cluster
 * @param {Overview} feeds
 * @returns {[Tone, string]}
 */
function headline(cluster, { zones, pods, evictions, errors }) {
  const {
    nodes,
    totals: { verdicts },
  } = cluster;
  const disrupted = zones.data?.items.filter((zone) => zone.state !== "Normal") ?? [];
  /** @param {number} some */
  const ofAll = (some) => `${number(some)} of ${count(nodes, "node")}`;
  if (nodes === 0) {
    return ["unknown", "The cluster has no nodes"];
  }
  if (zones.data?.allZonesDown) {
    return ["bad", "Every zone is down"];
  }
  if (verdicts.NotReady > 0) {
    const zone =
      disrupted.length === 1 && disrupted[0].zone
        ? `${zoneName(disrupted[0])} is`
        : count(disrupted.length, "zone is", "zones are");
    const unready = `${ofAll(verdicts.NotReady)} ${verdicts.NotReady === 1 ? "is" : "are"} not ready`;
    return ["bad", disrupted.length > 0 ? `${unready}, and ${zone} disrupted` : unready];
  }
  if (verdicts.Unknown > 0) {
    return ["warn", `${ofAll(verdicts.Unknown)} ${verdicts.Unknown === 1 ? "has" : "have"} not reported yet`];
  }
  const ready = nodes === 1 ? "The only node is ready" : `All ${number(nodes)} nodes are ready`;
  if (pods.data?.items.length) {
    return ["warn", `${ready}, but some pods have problems`];
  }
  if (evictions.data && evictionTotals(evictions.data.workloads).due > 0) {
    return ["warn", `${ready}, but some pods will be evicted`];
  }
  if (errors.data?.items.length) {
    return ["warn", `${ready}, but there are serious findings`];
  }
  // Green is only for what has been checked.
  const checked = !lacksPods(cluster) && [pods, evictions, errors].every((feed) => feed.data && !feed.error);
  return [checked ? "good" : "unknown", ready];
}

/**
 * @param {Api.Cluster} cluster
 * @param {Api.Zones | undefined} zones
 */
function lead({ pods, totals, platform }, zones) {
  const disrupted = zones?.items.filter((zone) => zone.state !== "Normal").length;
  return [
    `${number(totals.verdicts.Ready)} ready`,
    totals.verdicts.Unknown > 0 && `${number(totals.verdicts.Unknown)} unknown`,
    totals.unschedulable > 0 && `${number(totals.unschedulable)} cordoned`,
    zones && `${count(zones.items.length, "zone")}, ${disrupted || "none"} disrupted`,
    count(pods, "pod"),
    platform && `${platform.provider === "none" ? "Kubernetes" : platform.provider} ${platform.version}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {string} label
 * @param {string} path
 * @param {Feed<{items: unknown[], unchecked?: string[]}>} feed
 * @param {number | undefined} value
 * @param {string} [more] the token of a further page
 */
function countCard(label, path, feed, value, more) {
  const missing = h("span.quiet", {}, feed.error ? "unknown" : "…");
  const zeroTone = feed.error || feed.data?.unchecked?.length || lacksPods(watchCluster().data) ? "unknown" : "good";
  return h(
    "a.figure-card",
    { href: href(path) },
    h("span.label", {}, label),
    h(
      "span.value",
      {},
      value === undefined ? missing : [number(value), more && "+", icon(value > 0 ? "warn" : zeroTone)],
    ),
  );
}

/**
 * @param {Api.Load} totals
 * @param {string} resource
 */
function load(totals, resource) {
  const share = fullness(totals, resource);
  return h(
    "div.figure-card",
    {
      title: `${amount(resource, totals.requested[resource] ?? 0)} of ${amount(resource, totals.allocatable[resource] ?? 0)}`,
    },
    h("span.label", {}, `${resourceName(resource)} requested`),
    h("span.value", {}, percent(share), meter(share)),
  );
}
