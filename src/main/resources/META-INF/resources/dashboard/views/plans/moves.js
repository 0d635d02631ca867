// A consolidation as a picture: each node that goes, with arrows to the nodes that take its pods.

import { h } from "../../core/dom.js";
import { count, duration } from "../../core/format.js";
import { more, quiet } from "../../parts/layout.js";
import { firstFew, podLink } from "../../parts/links.js";
import { nodeBox, outageList } from "./pictures.js";

const MAX_OPEN_STEPS = 12;
const MAX_STEPS = 250;
const MAX_TARGETS = 4;

/** @param {Api.Removal[]} removable in the plan's order */
export function moves(removable) {
  const places = new Map(removable.map(({ node }, index) => [node, index + 1]));
  const steps = removable.slice(0, MAX_STEPS).map((removal) => step(removal, places));
  return [
    h("ol.steps", {}, steps.slice(0, MAX_OPEN_STEPS)),
    steps.length > MAX_OPEN_STEPS &&
      more(count(removable.length - MAX_OPEN_STEPS, "later step"), [
        h("ol.steps", {}, steps.slice(MAX_OPEN_STEPS)),
        removable.length > MAX_STEPS &&
          quiet(`These are the first ${MAX_STEPS}. The command plimsoll plan consolidation lists all.`),
      ]),
  ];
}

/**
 * @param {Api.Removal} removal
 * @param {Map<string, number>} places the step that removes each node
 */
function step({ node, instanceType, zone, moves: moved, drainSeconds, outages }, places) {
  const targets = [...Map.groupBy(moved, (move) => move.node)].sort(([, one], [, other]) => other.length - one.length);
  const arrows = targets.map(([target, pods]) =>
    h(
      "li",
      {},
      nodeBox(target),
      h(
        "div",
        {},
        firstFew(pods, ({ namespace, pod }) => podLink(namespace, pod), 2),
        places.has(target) && h("p.aside", {}, `Step ${places.get(target)} drains this node too.`),
      ),
    ),
  );
  return h(
    "li.step.removal",
    { "data-key": node },
    h("span.place", { "data-tone": outages.length > 0 ? "bad" : "info" }, places.get(node)),
    h(
      "div.removed",
      {},
      nodeBox(node),
      h(
        "p.aside",
        {},
        [instanceType, zone, moved.length > 0 && `drains in ${duration(drainSeconds)}`].filter(Boolean).join(" · "),
      ),
    ),
    h(
      "div.result",
      {},
      moved.length === 0
        ? quiet("No pod has to move.")
        : h("ul.arrows", { "aria-label": "Its pods move to" }, arrows.slice(0, MAX_TARGETS)),
      arrows.length > MAX_TARGETS &&
        more(`To ${count(arrows.length - MAX_TARGETS, "more node")}`, h("ul.arrows", {}, arrows.slice(MAX_TARGETS))),
    ),
    outageList(outages),
  );
}
