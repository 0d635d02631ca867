// Shows times relative to the cluster's own "now": the browser's clock may be wrong, and a snapshot's time is fixed.

import { h } from "./dom.js";
import { duration } from "./format.js";

let now = () => Date.now();

/**
 * @param {Api.Cluster} cluster
 * @param {number} receivedAt
 */
export function setClock(cluster, receivedAt) {
  const then = Date.parse(cluster.now);
  now = cluster.source === "cluster" ? () => then + Date.now() - receivedAt : () => then;
}

/** @param {string | undefined} time */
export function ago(time) {
  return time && timeElement("ago", time);
}

/** @param {string} time */
export function lasting(time) {
  return timeElement("lasting", time);
}

/** @param {string} time */
export function countdown(time) {
  return timeElement("countdown", time);
}

/** @param {string} time */
export const secondsSince = (time) => (now() - Date.parse(time)) / 1000;

export function tickTimes() {
  for (const element of document.querySelectorAll("time")) {
    const text = wording(element.className, element.dateTime);
    if (element.textContent !== text) {
      element.textContent = text;
    }
  }
}

/**
 * @param {"ago" | "lasting" | "countdown"} kind
 * @param {string} time
 */
function timeElement(kind, time) {
  return h(`time.${kind}`, { datetime: time, title: time }, wording(kind, time));
}

/**
 * @param {string} kind
 * @param {string} time
 */
function wording(kind, time) {
  const ahead = Math.round((Date.parse(time) - now()) / 1000);
  if (kind === "countdown") {
    return ahead > 0 ? `in ${duration(ahead)}` : "now";
  }
  if (kind === "lasting") {
    return `for ${duration(-ahead, 1)}`;
  }
  return ahead > -5 ? "just now" : `${duration(-ahead, 1)} ago`;
}
