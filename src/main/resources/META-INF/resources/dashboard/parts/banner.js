// A banner that appears whenever the page does not show the live state of a cluster, or Plimsoll itself needs attention.

import { h } from "../core/dom.js";
import { duration } from "../core/format.js";
import { isStale } from "./cluster.js";
import { icon } from "./status.js";

/** @param {Feed<Api.Cluster>} cluster */
export function banner({ data, error, receivedAt }) {
  if (error?.status === 403) {
    return strip("bad", "No access.", error.message);
  }
  if (error) {
    const shown = data ? `This page was last updated at ${new Date(receivedAt).toLocaleTimeString()}. ` : "";
    return strip("bad", "No current data.", `${error.message} ${shown}Trying again.`);
  }
  return (
    data && [
      origin(data),
      data.platform?.warning && strip("warn", "Unknown version.", data.platform.warning),
      heap(data),
    ]
  );
}

/** @param {Api.Cluster} cluster */
function heap({ memory }) {
  const low = memory?.state === "Low";
  return (
    memory?.message && strip(low ? "warn" : "bad", `Plimsoll is ${low ? "low on" : "out of"} memory.`, memory.message)
  );
}

/** @param {Api.Cluster} cluster */
function origin(cluster) {
  if (cluster.source === "sample") {
    return strip("info", "Sample data.", "This is a built-in example with a fixed clock, not your cluster.");
  }
  if (cluster.source === "snapshot") {
    return strip("info", "Snapshot.", `This is the cluster as it was saved on ${new Date(cluster.now).toUTCString()}.`);
  }
  const inputs = cluster.broken.map(({ input }) => input);
  const lost = inputs.length > 3 || inputs.length === 0 ? "the cluster" : inputs.join(", ");
  return (
    isStale(cluster) &&
    strip("warn", "Stale data.", [
      `Plimsoll cannot watch ${lost}, so this is the last known state. `,
      // A screen reader would otherwise read out each new figure.
      h("span", { "aria-live": "off" }, `It is ${duration(cluster.staleSeconds)} old. `, cluster.broken[0]?.reason),
    ])
  );
}

/**
 * @param {Tone} tone
 * @param {string} title
 * @param {Content} text
 */
function strip(tone, title, text) {
  return h(
    "div.strip",
    { "data-tone": tone },
    h("p", {}, icon(tone), h("span", {}, h("strong", {}, title), " ", text)),
  );
}
