// The tables that a simulation and an upgrade plan share.

import { h } from "../core/dom.js";
import { number } from "../core/format.js";
import { table } from "./layout.js";
import { firstFew, nodeLink, podLink, workloadLink } from "./links.js";
import { namespaceLink, ownerReference, withLinks } from "./mentions.js";
import { badge, fix } from "./status.js";

/** @param {Api.Simulation["blockers"]} blockers */
export function drainBlockers(blockers) {
  return table(
    blockers,
    ({ node, namespace, owner, pods, obstacle }) => [node, namespace, owner, pods[0], obstacle].join(),
    [
      ["Node", ({ node, namespace = "", pods }) => [nodeLink(node), firstFew(pods, (pod) => podLink(namespace, pod))]],
      [
        "Why",
        ({ message, fix: remedy, namespace, owner, pods }) => {
          const named = [
            ...ownerReference(namespace, owner),
            ...pods.map((name) => ({ kind: "Pod", namespace, name })),
          ];
          return [h("p", {}, withLinks(message, named)), fix(withLinks(remedy, named))];
        },
        "prose",
      ],
    ],
  );
}

/** @param {Pick<Api.Simulation, "workloads" | "outages">} answer */
export function impacts({ workloads, outages }) {
  /** @param {{namespace: string, owner: string}} workload */
  const keyOf = ({ namespace, owner }) => `${namespace}/${owner}`;
  const down = new Set(outages.map(keyOf));
  const worstFirst = workloads.toSorted(
    (one, other) =>
      Number(down.has(keyOf(other))) - Number(down.has(keyOf(one))) || one.fewestReady - other.fewestReady,
  );
  return table(worstFirst, keyOf, [
    [
      "Workload",
      (workload) => [
        workloadLink(workload.namespace, workload.owner),
        h("span.quiet", {}, " in ", namespaceLink(workload.namespace), " "),
        down.has(keyOf(workload)) && badge("Outage", "bad"),
      ],
    ],
    ["Now", ({ ready, replicas }) => `${number(ready)} of ${number(replicas)}`, "figure"],
    ["At worst", ({ fewestReady }) => number(fewestReady), "figure"],
    ["Afterwards", ({ readyAfterwards }) => number(readyAfterwards), "figure"],
  ]);
}
