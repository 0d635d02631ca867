// How full a node or a cluster is.

import { h, svg } from "../core/dom.js";

/**
 * @param {Api.Load} load
 * @param {string} resource
 */
export function fullness({ allocatable, requested }, resource) {
  return allocatable[resource] > 0 ? (requested[resource] ?? 0) / allocatable[resource] : 0;
}

/**
 * Hidden from screen readers, as it repeats the number beside it. SVG, because inline styles are not allowed.
 * @param {number} share
 */
export function meter(share) {
  return svg(
    "svg.meter",
    { "aria-hidden": "true" },
    svg("rect", { width: `${Math.min(100, share * 100).toFixed(1)}%`, height: "100%" }),
  );
}

/**
 * A figure with its meter beside it.
 * @param {string} figure
 * @param {number} share
 */
export function gauge(figure, share) {
  return h("div.gauge", {}, figure && h("span", {}, figure), meter(share));
}
