// The records of one page along a time axis, with a row for each kind.

import { h, svg } from "../../core/dom.js";
import { number } from "../../core/format.js";
import { hrefWith } from "../../core/route.js";
import { KINDS, kindName, recordTone, utc } from "./kinds.js";

const MIN_SPAN_MILLIS = 60_000;
const DAY_MILLIS = 86_400_000;

/**
 * The marks are hidden from screen readers, since the list below has the same records.
 * @param {Api.History} page with at least one record, newest first
 * @param {string} end
 */
export function chart({ items, notSeen }, end) {
  const until = Math.max(Date.parse(end), Date.parse(items[0].time));
  const from = Math.min(Date.parse(items[items.length - 1].time), until - MIN_SPAN_MILLIS);
  /** @param {number} time */
  const position = (time) => (100 * (Math.min(until, Math.max(from, time)) - from)) / (until - from);
  const gaps = notSeen
    .map((gap) => [
      position(gap.from ? Date.parse(gap.from) : from),
      position(gap.until ? Date.parse(gap.until) : until),
    ])
    .filter(([left, right]) => right > left);
  /** @param {Api.HistoryRecord} record */
  const mark = (record) =>
    svg(
      "circle",
      { cx: `${position(Date.parse(record.time)).toFixed(2)}%`, cy: "50%", r: 5, "data-tone": recordTone(record) },
      svg("title", {}, `${utc(record.time)} ${record.pod ?? record.node ?? record.zone ?? ""}: ${record.reason}`),
    );
  const byKind = Map.groupBy(items.toReversed(), ({ kind }) => kind);
  const lanes = [...new Set([...KINDS.keys(), ...byKind.keys()])].map((kind) => {
    const records = byKind.get(kind);
    return (
      records &&
      h(
        "div.lane",
        { "data-key": kind },
        h(
          "p",
          {},
          h("a.name", { href: hrefWith({ kind }) }, kindName(kind)),
          " ",
          h("span.quiet", {}, number(records.length)),
        ),
        svg(
          "svg",
          { "aria-hidden": "true" },
          gaps.map(([left, right]) =>
            svg("rect", { x: `${left.toFixed(2)}%`, width: `${(right - left).toFixed(2)}%`, height: "100%" }),
          ),
          records.map(mark),
        ),
      )
    );
  });
  /** @param {number} time */
  const tick = (time) => h("span", {}, until - from > DAY_MILLIS ? utc(time).slice(5, 16) : utc(time).slice(11));
  return h(
    "div.lanes",
    {},
    lanes,
    h("div.lane", {}, h("p.aside", {}, "UTC"), h("p.axis.aside", {}, [from, (from + until) / 2, until].map(tick))),
    gaps.length > 0 &&
      h("p.aside", {}, "Plimsoll was not watching in the shaded periods, so records may be missing there."),
  );
}
