// What happened to nodes and pods?

import { withQuery } from "../core/api.js";
import { h } from "../core/dom.js";
import { watch } from "../core/feeds.js";
import { count } from "../core/format.js";
import { hrefWith } from "../core/route.js";
import { watchCluster } from "../parts/cluster.js";
import { choices, noItems, PAGE_SIZE, pager, search, toolbar } from "../parts/filters.js";
import { card, heading, loaded, more, notes, quiet, stack } from "../parts/layout.js";
import { chart } from "./history/chart.js";
import { kindName, utc } from "./history/kinds.js";
import { recordList } from "./history/records.js";

/** @type {[string, string][]} */
const PERIODS = [
  ["", "All"],
  ["15m", "15 min"],
  ["1h", "1 hour"],
  ["6h", "6 hours"],
  ["1d", "1 day"],
];
const NAMES = ["node", "zone", "namespace", "pod"];
const MAX_OPEN_GAPS = 3;

/**
 * @param {Route} route
 * @returns {Page}
 */
export function history({ query }) {
  const filters = Object.fromEntries([...NAMES, "kind", "since", "until"].map((name) => [name, query[name]]));
  /** @type {Feed<Api.History>} */
  const feed = watch(withQuery("/history", { ...filters, limit: PAGE_SIZE * 2, continue: query.continue }));
  const controls = toolbar(
    NAMES.map((name) => search(name[0].toUpperCase() + name.slice(1), name)),
    choices("Period", "since", PERIODS),
    query.kind &&
      h("p", {}, `Only: ${kindName(query.kind)}. `, h("a", { href: hrefWith({ kind: undefined }) }, "Show all kinds")),
  );
  // Only the first page of an open period reaches to the present.
  const now = query.continue || query.until ? undefined : watchCluster().data?.now;
  const body = loaded(feed, (page) => [
    page.items.length > 0 &&
      card("Timeline", [
        chart(page, now ?? page.items[0].time),
        page.continue &&
          quiet(`These are the ${count(page.items.length, "record")} of this page. Older ones are on the next.`),
      ]),
    card("Records", [
      gaps(page),
      page.items.length > 0 ? recordList(page.items) : noItems(nothing(query)),
      pager(page),
    ]),
  ]);
  const lead = "What happened to nodes and pods, newest first. The records outlive them. Times are in UTC.";
  return { title: "History", content: [heading("History", lead), stack(controls, body)] };
}

/**
 * The history outlives its objects, so a name that is not in the cluster may still be right.
 * @param {Route["query"]} query
 */
function nothing(query) {
  return NAMES.some((name) => query[name])
    ? "No record matches. A name must be complete and exact, so check its spelling."
    : "Nothing was recorded.";
}

/** @param {Api.History} page */
function gaps({ notSeen, dropped, warnings, storage }) {
  const periods = notes(
    notSeen.map(
      ({ from, until, reason }) =>
        `Not watched ${from ? `from ${utc(from)} ` : ""}until ${until ? utc(until) : "now"}. ${reason}`,
    ),
    "unknown",
  );
  return [
    notes(warnings, storage === "Failing" ? "bad" : "warn"),
    notes(
      dropped.map(
        ({ kind, count: size, from, until }) =>
          `${kindName(kind)}: ${count(size, "record")} from ${utc(from)} until ${utc(until)} had no room in memory.`,
      ),
    ),
    notSeen.length > MAX_OPEN_GAPS ? more(`Plimsoll was not watching in ${notSeen.length} periods`, periods) : periods,
  ];
}
