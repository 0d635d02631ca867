// Each container's swap limit, on a node or in the calculator.

import { bytes } from "../core/format.js";
import { quiet, table } from "./layout.js";
import { podLink } from "./links.js";

/** @param {Api.SwapLimit[]} containers */
export function swapLimits(containers) {
  return table(containers, ({ namespace, pod, container }) => `${namespace}/${pod}/${container}`, [
    ["Container", ({ namespace, pod, container }) => [container, namespace && pod && quiet(podLink(namespace, pod))]],
    ["Swap limit", ({ limit }) => (limit === null ? "Unknown" : bytes(limit)), "figure"],
    ["Why", ({ message }) => message, "prose"],
  ]);
}
