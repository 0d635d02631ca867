// How the history's records are named and coloured. None is green: a record says nothing about the present.

import { words } from "../../core/format.js";

/** @type {Map<string, [name: string, tone: Tone]>} */
export const KINDS = new Map([
  ["ZoneChanged", ["Zone changed", "bad"]],
  ["VerdictChanged", ["Verdict changed", "bad"]],
  ["TaintAdded", ["Taint added", "warn"]],
  ["TaintRemoved", ["Taint removed", "info"]],
  ["NodeDeleted", ["Node deleted", "idle"]],
  ["PodEvicted", ["Pod evicted", "warn"]],
  ["PodPreempted", ["Pod preempted", "warn"]],
  ["PodDeleted", ["Pod deleted", "warn"]],
  ["OOMKilled", ["OOM killed", "bad"]],
  ["Enforcement", ["Written by Plimsoll", "info"]],
]);

/** @param {string} kind */
export const kindName = (kind) => KINDS.get(kind)?.[0] ?? words(kind);

/**
 * @param {Api.HistoryRecord} record
 * @returns {Tone}
 */
export function recordTone({ kind, reason }) {
  if (reason === "Ready" || reason === "Normal") {
    return "info";
  }
  return reason === "Unknown" ? "unknown" : (KINDS.get(kind)?.[1] ?? "unknown");
}

/** @param {string | number} time */
export const utc = (time) => new Date(time).toISOString().slice(0, 19).replace("T", " ");
