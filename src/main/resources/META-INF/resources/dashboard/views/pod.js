// One pod: why is it broken?

import { path, withQuery } from "../core/api.js";
import { ago, countdown } from "../core/clock.js";
import { h } from "../core/dom.js";
import { COSTLY, watch } from "../core/feeds.js";
import { amount, duration, number, resourceName } from "../core/format.js";
import { card, empty, eventList, facts, heading, loaded, notes, quiet, stack, table } from "../parts/layout.js";
import { historyLink, nodeLink, workloadLink } from "../parts/links.js";
import { namespaceLink, nodeReference, ownerReference } from "../parts/mentions.js";
import { placement } from "../parts/placement.js";
import { podState } from "../parts/pod-table.js";
import { problemEntry } from "../parts/problem.js";

/**
 * @param {Route} route
 * @returns {Page}
 */
export function pod({ segments: [, namespace, name] }) {
  const base = path`/namespaces/${namespace}/pods/${name}`;
  /** @type {Feed<Api.PodDetail>} */
  const feed = watch(base, COSTLY);
  const body = loaded(feed, (detail) =>
    h(
      "div.columns.wide-first",
      {},
      stack(
        card("Diagnosis", [comingEviction(detail), diagnosis(detail)]),
        detail.phase === "Pending" &&
          !detail.node &&
          card("Placement", loaded(watch(`${base}/placement`, COSTLY), nodeByNode)),
        card("Containers", containers(detail)),
      ),
      stack(
        card("About", about(detail)),
        card("Events", events(detail)),
        card("When it is deleted", termination(detail)),
      ),
    ),
  );
  return {
    title: name,
    content: [
      heading(name, ["Pod · namespace ", namespaceLink(namespace)], feed.data && podState(feed.data)),
      body,
      feed.error?.status === 404 &&
        h("p", {}, historyLink({ namespace, pod: name }, "If it was evicted or deleted, its history may say why.")),
    ],
  };
}

/** @param {Api.PodDetail} detail */
function diagnosis(detail) {
  const { namespace, node, owner, problems } = detail;
  const named = [...nodeReference(node), ...ownerReference(namespace, owner)];
  const entries = problems.map((problem, index) =>
    problemEntry(
      problem,
      index === 0 ? { tone: "bad", role: "root cause", named } : { tone: "warn", role: "also", named },
    ),
  );
  return entries.length > 0 ? h("ol.entries", {}, entries) : empty(noProblem(detail));
}

/** @param {Api.PodDetail} detail */
function noProblem({ ready, phase, terminating, eventsUnavailable }) {
  if (terminating) {
    return "No problem was found. The pod is being deleted.";
  }
  if (ready || phase === "Succeeded") {
    return "No problem was found.";
  }
  return `The pod is not ready, and no cause was found.${eventsUnavailable ? " Its Events could not be read." : ""}`;
}

/**
 * A pod can be healthy and still be about to be evicted.
 * @param {Api.PodDetail} detail
 */
function comingEviction({ namespace, name, node }) {
  /** @type {Feed<Api.Evictions> | undefined} */
  const feed = node ? watch(withQuery("/evictions", { node, namespace })) : undefined;
  const eviction = feed?.data?.items.find(({ pod: other }) => other === name);
  return (
    eviction?.notBefore &&
    notes([[h("strong", {}, "It may be evicted ", countdown(eviction.notBefore), ". "), eviction.reason]])
  );
}

/**
 * Leaves out the scheduler's message, the autoscaler's answer and the fix, which the diagnosis already shows.
 * @param {Api.Workload} workload
 */
function nodeByNode(workload) {
  return placement({ ...workload, message: undefined, smallestChange: undefined, scaleUp: undefined });
}

/** @param {Api.PodDetail} detail */
function containers({ containers: all, phase }) {
  /** @param {Api.Amounts} amounts */
  const list = (amounts) =>
    Object.entries(amounts).map(([name, value]) =>
      h("p", {}, h("span.quiet", {}, `${resourceName(name)} `), amount(name, value)),
    );
  return table(all, ({ name }) => name, [
    ["Name", ({ name, role, image }) => [name, role !== "app" && ` (${role})`, quiet(image)]],
    ["State", (container) => containerState(container, phase)],
    ["Requests", ({ requests }) => list(requests), "tight"],
    ["Limits", ({ limits }) => list(limits), "tight"],
    ["Restarts", ({ restarts }) => (restarts === undefined ? "–" : number(restarts)), "figure"],
  ]);
}

/**
 * @param {Api.Container} container
 * @param {string} phase of its pod
 */
function containerState({ state, reason, ready, role, lastExit }, phase) {
  if (!state) {
    return phase === "Pending" ? "Not started" : ["Unknown", quiet("The kubelet has reported no status.")];
  }
  return [
    state,
    state === "Running" && !ready && role !== "init" && ", not ready",
    reason && quiet(reason),
    lastExit &&
      quiet([
        `${state === "Terminated" ? "Exit code" : "Last exit code"} ${lastExit.exitCode}`,
        lastExit.reason && ` (${lastExit.reason})`,
        lastExit.finishedAt && [", ", ago(lastExit.finishedAt)],
      ]),
  ];
}

/** @param {Api.PodDetail} detail */
function termination({ termination: { sequence } }) {
  const steps = sequence.map(({ afterSeconds, event }) =>
    h(
      "li",
      {},
      h("span.when", {}, afterSeconds === undefined ? "varies" : `+${duration(afterSeconds)}`),
      h("div", {}, event),
    ),
  );
  return h("ol.timeline", {}, steps);
}

/** @param {Api.PodDetail} detail */
function about({ namespace, node, owner, serving, phase, qosClass, priority, startedAt, termination: stop }) {
  return facts([
    ["Node", nodeLink(node)],
    ["Owner", workloadLink(namespace, owner)],
    ["Replicas", serving && `${number(serving.ready)} of ${number(serving.replicas)} ready`],
    ["Phase", phase],
    ["QoS class", qosClass],
    ["Priority", number(priority)],
    ["Started", ago(startedAt)],
    ["Grace period", duration(stop.gracePeriodSeconds)],
  ]);
}

/** @param {Api.PodDetail} detail */
function events({ events: items, eventsUnavailable }) {
  if (eventsUnavailable) {
    return notes([`Events are unavailable: ${eventsUnavailable}`], "unknown");
  }
  return items.length > 0 ? eventList(items) : quiet("This pod has no Events.");
}
