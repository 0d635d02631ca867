// What does Plimsoll write to nodes, or what would it write?

import { countdown } from "../core/clock.js";
import { h } from "../core/dom.js";
import { watch } from "../core/feeds.js";
import { count } from "../core/format.js";
import { card, empty, facts, heading, loaded, more, notes, quiet, stack, table } from "../parts/layout.js";
import { historyLink, nodeLink } from "../parts/links.js";
import { signalMessage } from "../parts/mentions.js";
import { badge, outcome } from "../parts/status.js";
import { recordList } from "./history/records.js";

const LATEST_WRITES = 20;
const MODES = {
  off: ["Enforcement is off", "Plimsoll writes nothing. Set plimsoll.enforce=dry-run to see here what it would write."],
  "dry-run": ["Dry run: nothing is written", "Below is what the mode taint would write now."],
  condition: ["Plimsoll sets a condition", "Each node gets the condition Readiness. The scheduler does not read it."],
  taint: [
    "Plimsoll taints nodes",
    "Each node gets the condition Readiness, and a node that is not ready gets the taint.",
  ],
};

/** @returns {Page} */
export function enforcement() {
  const title = "Enforcement";
  /** @type {Feed<Api.Enforcement>} */
  const feed = watch("/enforcement");
  const body = loaded(feed, (answer) => {
    const writes = answer.mode === "condition" || answer.mode === "taint";
    return stack(
      headline(answer),
      answer.mode !== "off" && card(writes ? "Still to be written" : "What would be written", planned(answer)),
      writes && card("Latest writes", latest(answer), historyLink({ kind: "Enforcement" }, "All writes")),
    );
  });
  return { title, content: [heading(title, "Plimsoll can keep new pods off nodes that are not really ready."), body] };
}

/** @param {Api.Enforcement} answer */
function headline({ mode, problem, leader, leads }) {
  const [title, meaning] = MODES[mode];
  if (mode === "off") {
    return outcome("idle", title, meaning);
  }
  if (mode === "dry-run") {
    return outcome(problem ? "warn" : "info", title, problem ?? meaning);
  }
  if (problem) {
    return outcome("bad", "Plimsoll cannot write", problem);
  }
  return leads || leader
    ? outcome("info", title, meaning)
    : outcome("warn", "No leader is known", "Only the leader writes, so nothing may be written at the moment.");
}

/** @param {Api.Enforcement} answer */
function planned({ mode, taint, leader, leads, problem, items }) {
  const routine = items.filter(isRoutine);
  const notable = items.filter((node) => !isRoutine(node));
  return [
    facts([
      ["Taint", mode !== "condition" && h("code", {}, taint)],
      ["Leader", leader && `${leader}, which is ${leads ? "this" : "another"} replica`],
    ]),
    items.length === 0 && empty(problem ? "Nothing is planned at the moment." : "No node needs a change."),
    notable.length > 0 && nodeTable(notable.toSorted((one, other) => other.warnings.length - one.warnings.length)),
    routine.length > 0 &&
      more(`${count(routine.length, "node gets", "nodes get")} only a condition or an annotation`, nodeTable(routine)),
  ];
}

/** @param {Api.NodeEnforcement} node */
function isRoutine({ writes, warnings, releaseAt }) {
  return warnings.length === 0 && !releaseAt && writes.every(({ action }) => !action.endsWith("Taint"));
}

/** @param {Api.NodeEnforcement[]} nodes */
function nodeTable(nodes) {
  return table(nodes, ({ node }) => node, [
    ["Node", ({ node }) => nodeLink(node), "tight"],
    ["Taint", taintChange, "tight"],
    ["Writes", writesOf],
  ]);
}

/** @param {Api.NodeEnforcement} node */
function taintChange({ writes, warnings }) {
  const actions = writes.map(({ action }) => action);
  return [
    actions.includes("AddTaint") && badge("Add", "warn"),
    actions.includes("RemoveTaint") && badge("Remove", "info"),
    warnings.some(({ reason }) => reason !== "DaemonSetKeptOff") && badge("Withheld", "bad"),
  ];
}

/**
 * A message says what is written and then why. A node's writes often have the same reason, which is shown once.
 * @param {Api.NodeEnforcement} node
 */
function writesOf({ writes, warnings, releaseAt }) {
  const parts = writes.map(({ message }) => message.split(/(?<=\.) (.*)/s));
  return [
    h("p", {}, parts.map(([what]) => what).join(" ")),
    [...new Set(parts.map(([, why]) => why))].filter(Boolean).map((why) => quiet(withPodLinks(why))),
    releaseAt && quiet(["The recovery delay ends ", countdown(releaseAt), "."]),
    notes(warnings.map(({ message }) => message)),
  ];
}

/** @param {string} why */
function withPodLinks(why) {
  const [before, pods] = why.split(/(?<=pods are not ready: )(.*)/s);
  return [before, pods && signalMessage({ name: "CriticalDaemonSets", message: pods })];
}

/** @param {Api.Enforcement} answer */
function latest({ leads }) {
  /** @type {Feed<Api.History>} */
  const feed = watch(`/history?kind=Enforcement&limit=${LATEST_WRITES}`);
  return [
    !leads && notes(["Only the leader records its writes, and this replica is not the leader."], "unknown"),
    loaded(feed, ({ items }) => (items.length > 0 ? recordList(items) : quiet("This replica has recorded no write."))),
  ];
}
