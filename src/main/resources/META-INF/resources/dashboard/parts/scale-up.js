// Whether an autoscaler would add a node for a pod that fits on none.

import { h } from "../core/dom.js";
import { quiet } from "./layout.js";
import { withLinks } from "./mentions.js";
import { badge } from "./status.js";

/** @type {Record<Api.ScaleUp["answer"], [string, Tone]>} */
const ANSWERS = {
  Yes: ["A node would be added", "info"],
  No: ["No node would be added", "bad"],
  Unknown: ["Unknown", "unknown"],
};

/** @param {Api.ScaleUp} scaleUp */
export function scaleUpAnswer({ answer, pool, reason, events = [] }) {
  const pools = pool ? [{ kind: "NodePool", name: pool }] : [];
  return [h("p", {}, badge(...ANSWERS[answer]), " ", withLinks(reason, pools)), events.map(quiet)];
}
