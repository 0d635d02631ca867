// A tile for each node. A zone's tiles are one tab stop, and the arrow keys move among them.

import { h } from "../core/dom.js";
import { percent, resourceName, words } from "../core/format.js";
import { nodeHref } from "./links.js";
import { fullness, meter } from "./meter.js";
import { icon, toneOf } from "./status.js";

/** With more nodes than this, tiles are too small for a name. */
export const MAX_NAMED_TILES = 90;
const WORST_FIRST = ["NotReady", "Unknown", "Ready"];
/** Where each step of the scale begins. */
const LEVELS = [0, 0.25, 0.5, 0.75, 0.9];

/**
 * The node that last had the focus, by zone.
 * @type {Map<string, string | undefined>}
 */
const stops = new Map();

/** @typedef {{resource: string | undefined, dense: boolean}} Look without a resource, tiles show the verdict */

/**
 * @param {string} key
 * @param {string} label
 * @param {Api.Node[]} nodes
 * @param {Look} look
 */
export function tiles(key, label, nodes, look) {
  const sorted = nodes.toSorted(order(look));
  const stop = sorted.find((node) => node.name === stops.get(key)) ?? sorted[0];
  return h(
    "div.tiles",
    {
      role: "toolbar",
      "aria-label": label,
      "data-dense": look.dense,
      onkeydown: move,
      onfocusin: ({ target, currentTarget }) => {
        currentTarget.querySelector("[tabindex='0']").tabIndex = -1;
        target.tabIndex = 0;
        stops.set(key, target.dataset.key);
      },
    },
    sorted.map((node) => tile(node, node === stop, look)),
  );
}

/**
 * Worst first. Small tiles show no names, so they are next sorted by how full they are, or cordoned first.
 * @param {Look} look
 * @returns {(one: Api.Node, other: Api.Node) => number}
 */
function order({ resource, dense }) {
  /** @param {Api.Node} node */
  const weight = (node) => (resource ? fullness(node, resource) : Number(!node.schedulable));
  return (one, other) =>
    WORST_FIRST.indexOf(one.verdict) - WORST_FIRST.indexOf(other.verdict) || (dense ? weight(other) - weight(one) : 0);
}

/**
 * Only small tiles need a legend.
 * @param {Look} look
 */
export function legend({ resource, dense }) {
  /** @type {[import("../core/dom.js").Attributes, string][]} */
  const marks = resource
    ? LEVELS.map((from, level) => [{ "data-level": level }, `from ${percent(from)}`])
    : [
        [{ "data-tone": "good" }, "Ready"],
        [{ "data-tone": "warn" }, "Ready, with a warning"],
        [{ "data-tone": "idle" }, "Cordoned"],
      ];
  marks.push([{ "data-tone": "bad" }, "Not ready"], [{ "data-tone": "unknown" }, "Unknown"]);
  return (
    dense &&
    h(
      "ul.legend",
      { "data-dense": true },
      marks.map(([look, name]) => h("li", {}, h("span.tile", look), name)),
    )
  );
}

/**
 * @param {Api.Node} node
 * @param {boolean} isStop
 * @param {Look} look
 */
function tile(node, isStop, { resource, dense }) {
  const cordoned = node.verdict === "Ready" && !node.schedulable;
  const doubted = isInDoubt(node);
  const tone = cordoned ? "idle" : doubted ? "warn" : toneOf(node.verdict);
  const state = cordoned ? "Cordoned" : doubted ? "Ready, with a warning" : words(node.verdict);
  const share = resource ? fullness(node, resource) : 0;
  const failing = node.failing.length > 0 ? ` (${node.failing.join(", ")})` : "";
  const load = resource ? `, ${resourceName(resource)} ${percent(share)} requested` : "";
  return h(
    "a.tile",
    {
      href: nodeHref(node.name),
      tabindex: isStop ? 0 : -1,
      "aria-label": `${node.name}: ${state}${failing}${load}`,
      "data-key": node.name,
      "data-tone": tone,
      "data-level": resource && LEVELS.findLastIndex((from) => share >= from),
    },
    !dense && [
      h("span.tile-name", { title: node.name }, withoutDomain(node.name)),
      h(
        "span.tile-state",
        {},
        (!resource || tone !== "good") && icon(tone),
        resource ? [percent(share), meter(share)] : state,
      ),
    ],
  );
}

/**
 * A node that is only full or cordoned is not in doubt.
 * @param {Api.Node} node
 */
function isInDoubt({ verdict, warning }) {
  return verdict === "Ready" && warning.some((signal) => signal !== "Headroom" && signal !== "Scheduling");
}

/**
 * An IP address is not shortened.
 * @param {string} name
 */
function withoutDomain(name) {
  return /^[a-z]/.test(name) ? name.split(".")[0] : name;
}

/** @param {KeyboardEvent & {currentTarget: HTMLElement, target: HTMLElement}} event */
function move(event) {
  const all = /** @type {HTMLElement[]} */ ([...event.currentTarget.children]);
  const at = all.indexOf(event.target);
  const columns = getComputedStyle(event.currentTarget).gridTemplateColumns.split(" ").length;
  const to = new Map([
    ["ArrowLeft", at - 1],
    ["ArrowRight", at + 1],
    ["ArrowUp", at - columns],
    ["ArrowDown", at + columns],
    ["Home", 0],
    ["End", all.length - 1],
  ]).get(event.key);
  if (to !== undefined && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    all[to]?.focus();
  }
}
