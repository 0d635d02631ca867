// The history's records as a list, newest first.

import { ago } from "../../core/clock.js";
import { h } from "../../core/dom.js";
import { count, words } from "../../core/format.js";
import { quiet } from "../../parts/layout.js";
import { nodeLink, podLink, workloadLink } from "../../parts/links.js";
import { zoneLink } from "../../parts/mentions.js";
import { icon } from "../../parts/status.js";
import { kindName, recordTone, utc } from "./kinds.js";

/**
 * Records of the same second share one entry.
 * @param {Api.HistoryRecord[]} records
 */
export function recordList(records) {
  return h(
    "ol.timeline.records",
    {},
    [...Map.groupBy(records, ({ time }) => utc(time))].map(([second, alike]) =>
      h(
        "li",
        { "data-key": second },
        h("span.when", {}, h("b", { title: `${second} UTC` }, second.slice(11)), " ", ago(alike[0].time)),
        h("div", {}, alike.map(record)),
      ),
    ),
  );
}

/** @param {Api.HistoryRecord} each */
function record(each) {
  const { kind, reason, message, source, zone, node, namespace = "", pod, owner, omitted } = each;
  const isState = kind === "VerdictChanged" || kind === "ZoneChanged";
  return h(
    "div.record",
    {},
    h(
      "p.few",
      {},
      icon(recordTone(each)),
      h("strong", {}, kindName(kind), isState && `: ${words(reason)}`),
      pod && podLink(namespace, pod),
      owner && h("span", {}, "of ", workloadLink(namespace, owner)),
      node && h("span", {}, pod && "on ", nodeLink(node)),
      zone && !pod && h("span", {}, node && "in ", zoneLink(zone)),
      source !== "Watch" && h("span.aside", {}, `filled in from ${source === "Event" ? "an Event" : "its status"}`),
    ),
    quiet([message, omitted ? ` It stands for ${count(omitted, "earlier change")} too.` : ""]),
  );
}
