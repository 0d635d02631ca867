// Every node pool, and how full it is.

import { h } from "../core/dom.js";
import { watch } from "../core/feeds.js";
import { amount, count, number, percent, resourceName } from "../core/format.js";
import { lacksPods, watchCluster } from "../parts/cluster.js";
import { card, empty, heading, loaded, notes, quiet, table } from "../parts/layout.js";
import { poolHref } from "../parts/links.js";
import { gauge } from "../parts/meter.js";
import { badge } from "../parts/status.js";
import { NO_POOL } from "./pool.js";

const MAX_NAMED_TYPES = 2;

/** @typedef {[pool: string, types: Api.Pool[]]} Row */

/** @returns {Page} */
export function pools() {
  /** @type {Feed<Api.Pools>} */
  const feed = watch("/pools");
  const list = loaded(feed, ({ items, warnings }) => [
    notes(warnings),
    items.length > 0 ? poolTable([...Map.groupBy(items, ({ pool }) => pool)]) : empty("There are no nodes."),
  ]);
  return {
    title: "Pools",
    content: [
      heading("Pools", "The nodes by their pool label, and how much of their allocatable the pods request."),
      card("All pools", list),
    ],
  };
}

/** @param {Row[]} rows */
function poolTable(rows) {
  return table(rows, ([pool]) => pool, [
    [
      "Pool",
      ([pool, types]) => [h("a.name", { href: poolHref(pool || NO_POOL) }, pool || "No pool"), typeNames(types)],
    ],
    ["Nodes", ([pool, types]) => [number(sum(types, ({ nodes }) => nodes)), " ", verdicts(pool)]],
    ...["cpu", "memory", "pods"].map(requestedColumn),
  ]);
}

/** @param {Api.Pool[]} types */
function typeNames(types) {
  return quiet(
    types.length > MAX_NAMED_TYPES
      ? count(types.length, "instance type")
      : types.map(({ instanceType }) => instanceType || "no instance type").join(", "),
  );
}

/** @param {string} pool */
function verdicts(pool) {
  return Object.entries({ NotReady: "not ready", Unknown: "unknown" }).map(([verdict, name]) => {
    /** @type {Feed<Api.List<Api.Node>>} */
    const { data, error } = watch(`/nodes?verdict=${verdict}`);
    const size = data?.items.filter((node) => node.pool === pool).length ?? 0;
    return error
      ? verdict === "NotReady" && badge("Readiness unknown", "unknown")
      : size > 0 && [badge(`${number(size)} ${name}`, verdict === "NotReady" ? "bad" : "unknown"), " "];
  });
}

/**
 * @param {string} resource
 * @returns {[string, (row: Row) => Content]}
 */
function requestedColumn(resource) {
  return [
    resourceName(resource),
    ([, types]) => {
      const allocatable = sum(types, ({ resources }) => resources[resource]?.reported);
      const requested = sum(types, ({ resources }) => resources[resource]?.requested);
      const share = allocatable > 0 ? requested / allocatable : 0;
      return [
        lacksPods(watchCluster().data) ? "Unknown" : gauge(percent(share), share),
        quiet(`of ${amount(resource, allocatable)}`),
      ];
    },
  ];
}

/**
 * @param {Api.Pool[]} types
 * @param {(type: Api.Pool) => number | undefined} value
 */
const sum = (types, value) => types.reduce((total, type) => total + (value(type) ?? 0), 0);
