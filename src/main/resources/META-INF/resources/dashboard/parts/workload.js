// A workload's state, as its row and its page show it.

import { number } from "../core/format.js";
import { gauge } from "./meter.js";
import { badge } from "./status.js";

/** @type {Map<string, Tone>} */
const TONES = new Map([
  ["Healthy", "good"],
  ["Unhealthy", "bad"],
  ["Progressing", "info"],
  ["Paused", "idle"],
  ["Held", "idle"],
  ["Suspended", "idle"],
  ["Stalled", "bad"],
  ["Aborted", "bad"],
  ["Failed", "bad"],
]);

/**
 * Green only if the workload's own object was read, and the answer has no warning.
 * @param {Api.WorkloadRow} workload
 * @param {string[]} warnings
 */
export function health({ health: state, desiredUnknown }, warnings) {
  return state === "Healthy" && (desiredUnknown || warnings.length > 0)
    ? badge("No known problem", "idle")
    : badge(state, TONES.get(state));
}

/** @param {Api.WorkloadRow} workload */
export function readyReplicas({ health: state, ready, desired }) {
  return state === "Unknown"
    ? "Unknown"
    : gauge(`${number(ready)} of ${number(desired)}`, desired > 0 ? ready / desired : 0);
}

/**
 * The state of its rollout or its Job. An ordinary state is plain text.
 * @param {Api.WorkloadRow} workload
 */
export function progress({ rollout, job }) {
  const state = (job ?? rollout)?.state;
  return state && (TONES.has(state) ? badge(state, TONES.get(state)) : state);
}
