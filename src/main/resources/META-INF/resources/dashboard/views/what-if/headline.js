// The worst that a simulation found, in one line.

import { h } from "../../core/dom.js";
import { count, number } from "../../core/format.js";
import { headline as fitHeadline } from "../../parts/fit-result.js";
import { outcome } from "../../parts/status.js";

const WAITS_FOR = new Map([
  ["NodeUnreachable", "a node that is unreachable"],
  ["HeldByFinalizer", "a pod's finalizer"],
  ["BlockedByBudget", "a PodDisruptionBudget"],
]);

/** @param {Api.Simulation} answer */
export function headline(answer) {
  const { displaced, replaced, stranded, outages } = answer;
  const blocked = stranded.filter(({ obstacle }) => obstacle === "BlockedByBudget").length;
  const parts = [
    `${number(replaced.length)} replaced`,
    blocked > 0 && `${number(blocked)} cannot be evicted`,
    stranded.length > blocked && `${number(stranded.length - blocked)} not replaced`,
  ];
  return outcome(...worst(answer), [
    displaced > 0 && `${count(displaced, "pod has", "pods have")} to move: ${parts.filter(Boolean).join(", ")}.`,
    outages.length > 0 &&
      h("strong", {}, ` ${count(outages.length, "workload loses its", "workloads lose their")} last ready replica.`),
  ]);
}

/**
 * @param {Api.Simulation} answer
 * @returns {[Tone, string]}
 */
function worst(answer) {
  const { survives, outcome: found, outages, neededNodes, manifests, displaced, unchecked, warnings } = answer;
  const [fitTone, fitTitle] = manifests ? fitHeadline(manifests) : [];
  if (found === "ManifestsDoNotFit") {
    return ["bad", `The manifests fail. ${fitTitle}`];
  }
  if (found === "DrainHangs") {
    return ["bad", `The drain hangs${hangsOn(answer)}`];
  }
  if (!survives) {
    return ["bad", "Some pods are not replaced"];
  }
  if (outages.length > 0) {
    return [
      "bad",
      `${outages.length === 1 ? outages[0].owner : count(outages.length, "workload")} would have an outage`,
    ];
  }
  if (found === "PodsLost") {
    return ["bad", "Pods without a controller are lost"];
  }
  if (fitTone === "bad") {
    return ["bad", `The manifests fail. ${fitTitle}`];
  }
  if (neededNodes.length > 0) {
    return ["warn", "The workloads survive only if the node pools scale up"];
  }
  const title = displaced > 0 ? "The workloads survive" : "No pod has to move";
  if (unchecked.length > 0) {
    return ["warn", `${title}, but not everything was evaluated`];
  }
  return warnings.length > 0 || fitTone === "warn" ? ["warn", `${title}, with warnings`] : ["good", title];
}

/** @param {Api.Simulation} answer */
function hangsOn({ blockers, blockingBudgets }) {
  const [first] = blockingBudgets;
  const budgets =
    blockingBudgets.length === 1
      ? `the PodDisruptionBudget ${first.namespace}/${first.name}`
      : first && count(blockingBudgets.length, "PodDisruptionBudget");
  const causes = new Set(
    blockers.flatMap(({ obstacle }) => ((obstacle === "BlockedByBudget" && budgets) || WAITS_FOR.get(obstacle)) ?? []),
  );
  return causes.size > 0 ? ` on ${new Intl.ListFormat("en").format(causes)}` : "";
}
