// One node pool: its nodes, and what each instance type reserves.

import { path } from "../core/api.js";
import { h } from "../core/dom.js";
import { COSTLY, watch } from "../core/feeds.js";
import { amount, count, number, resourceName, zoneName } from "../core/format.js";
import { href } from "../core/route.js";
import { toolbar } from "../parts/filters.js";
import { findingEntry } from "../parts/finding.js";
import { card, heading, loaded, more, notes, quiet, stack, table } from "../parts/layout.js";
import { ledger } from "../parts/ledger.js";
import { nodeLink } from "../parts/links.js";
import { zoneLink } from "../parts/mentions.js";
import { badge, outcome } from "../parts/status.js";
import { legend, MAX_NAMED_TILES, tiles } from "../parts/tiles.js";

/** Stands in the URL for the nodes without a pool label. No label can have this value. */
export const NO_POOL = "-";
const MAX_OPEN_TYPES = 2;

/**
 * @param {Route} route
 * @returns {Page}
 */
export function pool({ segments: [, segment] }) {
  const name = segment === NO_POOL ? "" : segment;
  const title = name || "No pool";
  /** @type {Feed<Api.Pools>} */
  const feed = watch(path`/pools?pool=${name}`);
  /** @type {Feed<Api.List<Api.Node>>} */
  const nodes = watch(path`/nodes?pool=${name}`);
  const body = loaded(feed, ({ items, warnings }) =>
    stack(
      notes(warnings),
      limits(name),
      items.length === 0
        ? noNodes()
        : h("div.columns", {}, stack(card("Nodes", loaded(nodes, byZone), name && plans(name))), stack(types(items))),
    ),
  );
  const notReady = nodes.data?.items.filter(({ verdict }) => verdict === "NotReady").length ?? 0;
  const lead = [
    name ? "Node pool" : "The nodes without a pool label",
    nodes.data && ` · ${count(nodes.data.items.length, "node")}`,
  ];
  return {
    title,
    content: [heading(title, lead, notReady > 0 && badge(`${number(notReady)} not ready`, "bad")), body],
  };
}

function noNodes() {
  return outcome("unknown", "No node is in this pool", [
    "The name may be mistyped, or the pool may be scaled to zero. ",
    h("a", { href: href("/pools") }, "Show all pools"),
  ]);
}

/** @param {string} name */
function plans(name) {
  return toolbar(
    h("a", { href: href("/upgrade", { pool: name }) }, "Plan an upgrade"),
    h("a", { href: href("/consolidation", { pool: name }) }, "Which nodes can go?"),
  );
}

/**
 * The findings about the autoscaler's limit for this pool.
 * @param {string} name
 */
function limits(name) {
  /** @type {Feed<Api.Findings>[]} */
  const feeds = name ? ["PoolAtLimit", "PoolNearLimit"].map((code) => watch(`/findings?code=${code}`, COSTLY)) : [];
  const found = feeds.flatMap(({ data }) => data?.items ?? []).filter(({ subject }) => subject.endsWith(` ${name}`));
  const error = feeds.find((feed) => feed.error)?.error;
  return [
    error && notes([`Whether the pool is at its limit is unknown. ${error.message}`], "unknown"),
    found.length > 0 && card("Limit", h("ol.entries", {}, found.map(findingEntry))),
  ];
}

/** @param {Api.List<Api.Node>} nodes */
function byZone({ items }) {
  const look = { resource: undefined, dense: items.length > MAX_NAMED_TILES };
  const zones = [...Map.groupBy(items, ({ zone }) => zone)].sort(([one], [other]) => one.localeCompare(other));
  return [
    legend(look),
    zones.map(([zone, nodes]) =>
      h(
        "div.zone",
        { "data-key": zone },
        h("h3.zone-head", {}, zoneLink(zone) || zoneName({ zone })),
        tiles(`pool ${zone}`, `Nodes in ${zoneName({ zone })}`, nodes, look),
      ),
    ),
  ];
}

/** @param {Api.Pool[]} all */
function types(all) {
  /** @param {Api.Pool} type */
  const nameOf = ({ instanceType, nodes }) => `${count(nodes, "node")} of ${instanceType || "no instance type"}`;
  const largestFirst = all.toSorted((one, other) => other.nodes - one.nodes);
  const rest = largestFirst.slice(MAX_OPEN_TYPES);
  return [
    largestFirst.slice(0, MAX_OPEN_TYPES).map((type) => card(nameOf(type), resources(type))),
    rest.length > 0 &&
      card(
        "Other instance types",
        rest.map((type) => more(nameOf(type), stack(resources(type)))),
      ),
  ];
}

/** @param {Api.Pool} type */
function resources({ resources: sums, system, warnings }) {
  /**
   * @param {"reserved" | "peak" | "suggested"} field
   * @returns {(row: [string, Api.Reservation]) => string}
   */
  const figure =
    (field) =>
    ([resource, { [field]: value }]) =>
      value === undefined ? "Unknown" : amount(resource, value);
  return [
    quiet("Summed over these nodes."),
    ledger(sums),
    h("h3", {}, "System daemons, on one node"),
    table(Object.entries(system), ([resource]) => resource, [
      ["Resource", ([resource]) => resourceName(resource)],
      ["Reserved", figure("reserved"), "figure"],
      ["Peak usage", (row) => [figure("peak")(row), row[1].peakNode && quiet(nodeLink(row[1].peakNode))], "figure"],
      ["Suggested", figure("suggested"), "figure"],
    ]),
    notes(warnings),
  ];
}
