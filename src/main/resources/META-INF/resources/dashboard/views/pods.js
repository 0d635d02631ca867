// The pods that wait for a node, and those that are broken.

import { withQuery } from "../core/api.js";
import { lasting, secondsSince } from "../core/clock.js";
import { COSTLY, watch } from "../core/feeds.js";
import { lacksPods, watchCluster } from "../parts/cluster.js";
import { noItems, PAGE_SIZE, pager, search } from "../parts/filters.js";
import { card, heading, loaded, notEvaluated, notes, quiet, stack, table } from "../parts/layout.js";
import { nodeLink, podLink } from "../parts/links.js";
import { nodeReference, withLinks } from "../parts/mentions.js";
import { inNamespace } from "../parts/namespace.js";
import { podTable } from "../parts/pod-table.js";
import { badge } from "../parts/status.js";

/** Each Pending pod needs a placement calculation, and a long list would push the broken pods far down the page. */
const QUEUE_PAGE_SIZE = 20;
/** The scheduler tries every unschedulable pod again within this time. */
const RETRY_SECONDS = 300;

/**
 * @param {Route} route
 * @returns {Page}
 */
export function pods({ query }) {
  const { namespace } = query;
  const queue = watch(withQuery("/queue", { namespace, limit: QUEUE_PAGE_SIZE, continue: query.queue }), COSTLY);
  const broken = watch(
    withQuery("/pods", { problem: "any", namespace, limit: PAGE_SIZE, continue: query.continue }),
    COSTLY,
  );
  return {
    title: "Pods",
    content: [
      heading(
        "Pods",
        "Pods that are waiting for a node or have problems. Open one to see the evidence and a suggested fix.",
        search("Namespace", "namespace"),
      ),
      inNamespace(
        namespace,
        stack(card("Pending", loaded(queue, pending)), card("With problems", loaded(broken, withProblems))),
      ),
    ],
  };
}

/** @param {Api.List<Api.QueuedPod>} page */
function pending(page) {
  const rows = table(page.items, (pod) => `${pod.namespace}/${pod.name}`, [
    [
      "Pod",
      (pod) => [
        podLink(pod.namespace, pod.name),
        quiet([`priority ${pod.priority}`, pod.since && [", waiting ", lasting(pod.since)]]),
      ],
    ],
    ["State", (pod) => [badge(pod.state), pod.node && quiet(nodeLink(pod.node))]],
    ["Why", whyPending, "prose"],
  ]);
  return [page.items.length > 0 ? rows : noPods("is waiting for a node", "queue"), pager(page, "queue")];
}

/** @param {Api.QueuedPod} pod */
function whyPending({ state, reason, node, since, schedulerMessage, unchecked }) {
  const overdue = state === "Placeable" && since !== undefined && secondsSince(since) > RETRY_SECONDS;
  return [
    withLinks(reason, nodeReference(node)),
    state !== "Unschedulable" && schedulerMessage && quiet(`The scheduler last said: ${schedulerMessage}`),
    overdue && notes(["Unless room was made just now, the scheduler is not running, or it disagrees."]),
    notEvaluated(unchecked),
  ];
}

/** @param {Api.List<Api.Pod> & {warnings: string[]}} page */
function withProblems(page) {
  return [
    notes(page.warnings),
    page.items.length > 0 ? podTable(page.items, "Node") : noPods("has a problem", "continue"),
    pager(page),
  ];
}

/**
 * @param {string} predicate
 * @param {string} parameter
 */
function noPods(predicate, parameter) {
  const unknown = `It is unknown whether any pod ${predicate}, because Plimsoll lacks some or all pods.`;
  return noItems(lacksPods(watchCluster().data) ? unknown : `No pod ${predicate}.`, parameter);
}
