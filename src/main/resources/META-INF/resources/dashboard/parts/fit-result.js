// The answer to whether manifests fit. Its headline gives the worst that would happen.

import { h } from "../core/dom.js";
import { count, number } from "../core/format.js";
import { card, more, notes } from "./layout.js";
import { workloadHref } from "./links.js";
import { placement } from "./placement.js";
import { goTo } from "./question.js";
import { badge, outcome } from "./status.js";

/** @param {Api.Placements} answer */
export function fitResult(answer) {
  const { workloads, refusals, unchecked, notChecked, skipped, warnings } = answer;
  /** @param {"placed" | "replicas"} field */
  const sum = (field) => workloads.reduce((total, workload) => total + workload[field], 0);
  const assumed = [
    ...notChecked.map(located),
    ...skipped.map(({ kind, name, reason }) => `Skipped ${kind} ${name}: ${reason}`),
  ];
  return [
    outcome(...headline(answer), `There is room for ${number(sum("placed"))} of ${count(sum("replicas"), "replica")}.`),
    notes(refusals.map(located), "bad"),
    notes(
      unchecked.map((note) => ["Not evaluated: ", located(note)]),
      "unknown",
    ),
    notes(warnings),
    workloads.map(workloadCard),
    assumed.length > 0 && more(`Skipped or assumed to be in order (${assumed.length})`, notes(assumed, "info")),
  ];
}

/**
 * @param {Api.Placements} answer
 * @returns {[Tone, string]}
 */
export function headline({ fits, workloads, refusals, unchecked, warnings }) {
  /** @type {[boolean, Tone, string][]} */
  const worstFirst = [
    [refusals.length > 0, "bad", "The API server would refuse it"],
    [workloads.some(({ podsRefused }) => podsRefused), "bad", "The API server would refuse its pods"],
    [workloads.some(({ placed, replicas }) => placed < replicas), "bad", "It does not fit"],
    [workloads.some(({ kubeletRefusals }) => kubeletRefusals), "bad", "A kubelet would refuse its pods"],
    [workloads.some(({ startFailures }) => startFailures), "bad", "Its pods would not start"],
    [workloads.some(stalls), "bad", "The update would stall"],
    [!fits, "bad", "It does not fit"],
    [workloads.some(({ rollout }) => rollout?.victims), "warn", "It fits, but the update preempts other pods"],
    [workloads.some(({ scaleUp }) => scaleUp), "warn", "It fits, if new nodes are added"],
    [
      unchecked.length > 0 || workloads.some((workload) => workload.unchecked.length > 0),
      "warn",
      "It fits, but some constraints were not evaluated",
    ],
    [
      warnings.length > 0 || workloads.some((workload) => workload.warnings.length > 0),
      "warn",
      "It fits, with warnings",
    ],
  ];
  const [, tone, title] = worstFirst.find(([applies]) => applies) ?? [true, "good", "It fits"];
  return [tone, title];
}

/** @param {Api.Workload} workload */
const stalls = ({ rollout }) => rollout?.completes === false;

/** @param {Api.Workload} workload */
function workloadCard(workload) {
  const { kind, namespace, name, placed, replicas, fits, rollout, location } = workload;
  // Only a workload that is already running has a rollout, and so a page.
  const page = rollout && workloadHref(namespace, kind, name);
  const trouble = placed === replicas && (workload.startFailures ? "Would not start" : stalls(workload) && "Stalls");
  return card(
    `${kind} ${namespace}/${name}`,
    placement(workload, located),
    h(
      "div.toolbar",
      {},
      page && h("a", { href: page }, "As it runs now"),
      location && !fits && goTo("manifests", location.line),
      badge(trouble || `Room for ${number(placed)} of ${number(replicas)}`, fits && !trouble ? "good" : "bad"),
    ),
  );
}

/** @param {Api.Note} note */
export function located({ message, location }) {
  return [message, location && !location.file && [" ", goTo("manifests", location.line)]];
}
