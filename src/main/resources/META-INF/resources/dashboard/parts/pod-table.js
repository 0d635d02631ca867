// Pods with their root cause.

import { number, words } from "../core/format.js";
import { quiet, table } from "./layout.js";
import { nodeLink, podLink, workloadLink } from "./links.js";
import { badge } from "./status.js";

/** @param {Api.Pod} pod */
export function podState(pod) {
  const [cause] = pod.problemCodes;
  if (cause) {
    return badge(pod.uncertain ? `${cause}, probably` : cause, "bad");
  }
  if (pod.terminating) {
    return badge("Terminating", "idle");
  }
  if (pod.ready) {
    return badge("Ready");
  }
  return pod.phase === "Running"
    ? badge("Running, not ready", "warn")
    : badge(pod.phase, pod.phase === "Failed" ? "bad" : "idle");
}

/**
 * @param {Api.Pod[]} pods
 * @param {"Node" | "Phase"} third the third column; a node's own page has no need for "Node"
 */
export function podTable(pods, third) {
  return table(pods, (pod) => `${pod.namespace}/${pod.name}`, [
    ["Pod", (pod) => [podLink(pod.namespace, pod.name), pod.owner && quiet(workloadLink(pod.namespace, pod.owner))]],
    [
      "State",
      (pod) => [
        podState(pod),
        pod.problemCodes.length > 1 && quiet(`Also: ${pod.problemCodes.slice(1).map(words).join(", ")}`),
      ],
    ],
    [third, (pod) => (third === "Node" ? nodeLink(pod.node) : pod.phase)],
    ["Restarts", (pod) => number(pod.restarts), "figure"],
  ]);
}
