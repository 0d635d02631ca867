// Where one workload's replicas are placed, or why they do not fit.

import { h } from "../core/dom.js";
import { count, number } from "../core/format.js";
import { facts, more, notEvaluated, notes, quiet, table } from "./layout.js";
import { firstFew, nodeLink } from "./links.js";
import { nodeReference, podKeyLink, withLinks } from "./mentions.js";
import { scaleUpAnswer } from "./scale-up.js";
import { badge, fix } from "./status.js";

const REPLICAS_FROM = new Map([
  ["live", "as in the cluster now"],
  ["autoscaler", "set by its HorizontalPodAutoscaler"],
  ["nodes", "one for each eligible node"],
]);

/**
 * @param {Api.Workload} workload
 * @param {(note: Api.Note) => Content} drawNote
 */
export function placement(workload, drawNote = ({ message }) => message) {
  const { placements, preemption, nearestMisses = [], nodes = [], startFailures = [], maxReplicas, rollout } = workload;
  const { kubeletRefusals } = workload;
  const named = [...placements.map(({ node }) => node), ...nearestMisses.map(({ name }) => name)].flatMap(
    nodeReference,
  );
  /** @param {string | undefined} text */
  const linked = (text) => text && withLinks(text, named);
  const replicasFrom = workload.kind !== "Pod" && REPLICAS_FROM.get(workload.replicasFrom);
  return [
    workload.message && workload.message !== startFailures[0]?.message && h("p", {}, linked(workload.message)),
    // The table gives the kubelets' refusals in full.
    notes(
      startFailures
        .filter(({ message }) => !kubeletRefusals || !message.includes(kubeletRefusals[0].explanation))
        .map(drawNote),
      "bad",
    ),
    kubeletRefusals && refusingKubelets(kubeletRefusals),
    fix(linked(workload.smallestChange)),
    facts([
      ["Replicas", replicasFrom && `${number(workload.replicas)}, ${replicasFrom}`],
      [kubeletRefusals ? "Scheduled to" : "Would run on", placements.length > 0 && firstFew(placements, share, 24)],
      ["New node", workload.scaleUp && scaleUpAnswer(workload.scaleUp)],
      ["Rollout", rollout && rolloutOutcome(rollout, linked(rollout.message))],
      ["Preemption", preemption && victims(preemption)],
      ["Room for", maxReplicas !== undefined && [count(maxReplicas, "replica"), quiet(workload.stoppedBy)]],
    ]),
    notes(workload.warnings.map(linked)),
    notEvaluated(workload.unchecked),
    nearestMisses.length > 0 && [h("h3", {}, "Nodes that come closest to fitting"), verdicts(nearestMisses)],
    nodes.length > 0 &&
      more(`Result for each node (${number(nodes.length)})`, verdicts(nodes.toSorted(bestFirst), kubeletRefusals)),
  ];
}

/** @param {NonNullable<Api.Workload["kubeletRefusals"]>} refusals */
function refusingKubelets(refusals) {
  return [
    h("p", {}, "The scheduler would choose these nodes, and their kubelets would then refuse the pods."),
    table(refusals, ({ node }) => node, [
      ["Node", ({ node, replicas }) => [nodeLink(node), quiet(`refuses ${count(replicas, "pod")}`)]],
      [
        "Why",
        ({ reason, explanation, fix: remedy }) => [h("strong", {}, reason), h("p", {}, explanation), fix(remedy)],
        "prose",
      ],
    ]),
  ];
}

/**
 * @param {Api.Rollout} rollout
 * @param {Content} message
 */
function rolloutOutcome({ completes, strategy, oldPods, maxSurge, maxUnavailable, victims: preempted }, message) {
  const limits = strategy === "RollingUpdate" && `, maxSurge ${maxSurge}, maxUnavailable ${maxUnavailable}`;
  return [
    h("p", {}, completes ? badge("Completes", "good") : badge("Stalls", "bad"), " ", message),
    quiet([count(oldPods, "old pod"), strategy && ` · ${strategy}`, limits]),
    preempted && ["It preempts:", firstFew(preempted, podKeyLink, 12)],
  ];
}

/** @param {NonNullable<Api.Workload["preemption"]>} preemption */
function victims({ node, victims: pods, budgetViolations }) {
  return [
    h("p", {}, "It would fit on ", nodeLink(node), " by evicting:"),
    firstFew(pods, podKeyLink, 12),
    budgetViolations > 0 &&
      notes([`${count(budgetViolations, "eviction violates", "evictions violate")} a PodDisruptionBudget.`]),
  ];
}

/** @param {{node: string, replicas: number}} placed */
function share({ node, replicas }) {
  return h("span", {}, nodeLink(node), replicas > 1 && ` × ${number(replicas)}`);
}

/**
 * @param {Api.NodeVerdict} one
 * @param {Api.NodeVerdict} other
 */
function bestFirst(one, other) {
  return (other.score ?? -other.blockers.length) - (one.score ?? -one.blockers.length);
}

/**
 * @param {Api.NodeVerdict[]} nodes
 * @param {{node: string}[]} refusals
 */
function verdicts(nodes, refusals = []) {
  const refusing = new Set(refusals.map(({ node }) => node));
  /** @param {Api.NodeVerdict} node */
  const verdict = ({ name, feasible }) =>
    feasible && !refusing.has(name) ? badge("Fits", "good") : badge(feasible ? "Kubelet refuses" : "Blocked", "bad");
  return table(nodes, (node) => node.name, [
    ["Node", (node) => nodeLink(node.name)],
    ["Verdict", verdict, "tight"],
    [
      "Why",
      (node) =>
        node.feasible
          ? `Score ${node.score}`
          : node.blockers.map(({ reason, detail }) => h("p", {}, reason, detail && h("span.quiet", {}, `: ${detail}`))),
      "prose",
    ],
  ]);
}
