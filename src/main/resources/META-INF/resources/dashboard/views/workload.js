// One workload: why is it unhealthy?

import { path, withQuery } from "../core/api.js";
import { h } from "../core/dom.js";
import { COSTLY, watch } from "../core/feeds.js";
import { count, number } from "../core/format.js";
import { href } from "../core/route.js";
import { noItems, PAGE_SIZE, pager } from "../parts/filters.js";
import { findingEntry } from "../parts/finding.js";
import { card, empty, eventList, facts, heading, loaded, more, notes, quiet, stack } from "../parts/layout.js";
import { firstFew, historyLink, nodeLink, podLink, workloadLink } from "../parts/links.js";
import { namespaceLink, nodeReference } from "../parts/mentions.js";
import { podTable } from "../parts/pod-table.js";
import { problemEntry } from "../parts/problem.js";
import { health, progress, readyReplicas } from "../parts/workload.js";

const WITHOUT_PROBLEMS = {
  Healthy: "No problem was found in this workload or its pods.",
  Progressing: "No problem was found, but it has too few ready pods, or is rolling out.",
  Unhealthy: "The cause is unknown.",
  Unknown: "Its pods are unknown, so they were not checked.",
};

/**
 * @param {Route} route
 * @returns {Page}
 */
export function workload({ segments: [, namespace, kind, name], query }) {
  /** @type {Feed<Api.WorkloadDetail>} */
  const feed = watch(path`/namespaces/${namespace}/workloads/${kind}/${name}`, COSTLY);
  const body = loaded(feed, (detail) =>
    h(
      "div.columns.wide-first",
      {},
      stack(
        notes(detail.warnings),
        card("Diagnosis", diagnosis(detail)),
        card("Pods", pods(detail, query.continue)),
        card("Findings", findings(detail)),
      ),
      stack(
        card("About", about(detail)),
        card("Events", events(detail), historyLink({ namespace }, "The namespace's history")),
      ),
    ),
  );
  const lead = [feed.data?.kind ?? "Workload", " · namespace ", namespaceLink(namespace)];
  return { title: name, content: [heading(name, lead, feed.data && health(feed.data, feed.data.warnings)), body] };
}

/** @param {Api.WorkloadDetail} detail */
function diagnosis({ namespace, health: state, problems, podProblems }) {
  const own = problems.map((problem) => problemEntry(problem, { tone: "bad", role: "the workload itself", named: [] }));
  const ofPods = podProblems.map(({ count: size, pods: names, nodes, problem }) =>
    problemEntry(
      problem,
      { tone: "bad", role: count(size, "pod"), named: nodes.flatMap(nodeReference) },
      firstFew(names, (pod) => podLink(namespace, pod), 3, size),
      nodes.length > 1 && more("Their nodes", firstFew(nodes, nodeLink, nodes.length)),
    ),
  );
  return own.length + ofPods.length > 0 ? h("ol.entries", {}, own, ofPods) : empty(WITHOUT_PROBLEMS[state]);
}

/**
 * @param {Api.WorkloadDetail} detail
 * @param {string | undefined} from
 */
function pods({ namespace, kind, name, health: state }, from) {
  /** @type {Feed<Api.List<Api.Pod>>} */
  const feed = watch(
    withQuery("/pods", { namespace, owner: `${kind}/${name}`, limit: PAGE_SIZE, continue: from }),
    COSTLY,
  );
  return loaded(feed, (page) => [
    page.items.length > 0
      ? podTable(
          page.items.map((pod) => ({ ...pod, owner: undefined })),
          "Node",
        )
      : noItems(state === "Unknown" ? "Its pods are unknown." : "It has no pods."),
    pager(page),
  ]);
}

/** @param {Api.WorkloadDetail} detail */
function findings({ namespace, kind, name }) {
  /** @type {Feed<Api.Findings>} */
  const feed = watch(withQuery("/findings", { namespace }), COSTLY);
  return loaded(feed, ({ items }) => {
    const own = items.filter(({ references }) => references.some((each) => each.kind === kind && each.name === name));
    const others = items.length - own.length;
    return [
      own.length > 0 ? h("ol.entries", {}, own.map(findingEntry)) : quiet("No finding names this workload."),
      others > 0 &&
        h(
          "p",
          {},
          h("a", { href: href("/findings", { namespace }) }, `${count(others, "other finding")} in its namespace`),
        ),
    ];
  });
}

/** @param {Api.WorkloadDetail} detail */
function about(detail) {
  const { namespace, owner, desiredUnknown, rollout, job } = detail;
  return facts([
    [
      "Ready",
      [
        readyReplicas(detail),
        desiredUnknown && quiet("How many pods it wants is unknown. These are the pods that it has."),
      ],
    ],
    ["Rollout", rollout && [progress(detail), quiet(rollout.message)]],
    ["Strategy", rollout?.strategy],
    ["Job", job && progress(detail)],
    ["Succeeded", job && [number(job.succeeded), job.completions !== undefined && ` of ${number(job.completions)}`]],
    ["Failed", job?.failed],
    ["Owner", owner && workloadLink(namespace, `${owner.kind}/${owner.name}`)],
  ]);
}

/** @param {Api.WorkloadDetail} detail */
function events({ events: items, eventsUnavailable }) {
  return [
    eventsUnavailable && notes([`Events are unavailable: ${eventsUnavailable}`], "unknown"),
    items.length > 0 ? eventList(items) : !eventsUnavailable && quiet("It has no Events."),
  ];
}
