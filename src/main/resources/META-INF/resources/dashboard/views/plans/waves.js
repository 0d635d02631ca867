// An upgrade as a picture: for each wave, the nodes that come and the nodes that are drained.

import { h } from "../../core/dom.js";
import { count, duration, number } from "../../core/format.js";
import { more, quiet } from "../../parts/layout.js";
import { badge } from "../../parts/status.js";
import { nodeBox, outageList, strip } from "./pictures.js";

const MAX_OPEN_WAVES = 16;
const MAX_WAVES = 250;
const MAX_NODES = 12;

/** @typedef {Api.Wave & {place: number, blocked: Set<string>, tone: Tone}} Wave */

/** @param {Api.Upgrade} plan */
export function waves(plan) {
  const withBlockers = new Set(plan.blockers.map(({ node }) => node));
  const all = plan.waves.map((wave, index) => {
    const blocked = new Set(wave.nodes.filter((node) => withBlockers.has(node)));
    return { ...wave, place: index + 1, blocked, tone: toneOf(wave, blocked) };
  });
  const troubled = all.filter(({ tone }) => tone === "bad");
  // Of a long plan, the waves with trouble are the ones to read.
  const open = new Set((all.length > MAX_OPEN_WAVES && troubled.length > 0 ? troubled : all).slice(0, MAX_OPEN_WAVES));
  const rest = all.filter((wave) => !open.has(wave));
  return [
    strip(
      all.map(({ tone, place, nodes }) => ({ tone, title: `Wave ${place}: ${nodes.slice(0, MAX_NODES).join(", ")}` })),
    ),
    quiet([
      `${count(all.length, "wave")}, from left to right.`,
      troubled.length > 0 &&
        ` In ${number(troubled.length)} of them, a drain hangs, a pod is lost or a workload has an outage.`,
    ]),
    h("ol.steps", {}, [...open].map(step)),
    rest.length > 0 &&
      more(count(rest.length, "other wave"), [
        h("ol.steps", {}, rest.slice(0, MAX_WAVES).map(step)),
        rest.length > MAX_WAVES &&
          quiet(`These are the first ${MAX_WAVES}. The command plimsoll plan upgrade lists all.`),
      ]),
  ];
}

/**
 * @param {Api.Wave} wave
 * @param {Set<string>} blocked
 * @returns {Tone}
 */
function toneOf({ completes, outages, waiting }, blocked) {
  if (!completes || blocked.size > 0 || outages.length > 0) {
    return "bad";
  }
  return waiting > 0 ? "warn" : "info";
}

/** @param {Wave} wave */
function step({
  place,
  tone,
  nodes,
  blocked,
  addedBefore,
  addedAfter,
  completes,
  moved,
  waiting,
  drainSeconds,
  outages,
}) {
  const shown = [...new Set([...blocked, ...nodes])].slice(0, MAX_NODES);
  return h(
    "li.step",
    { "data-key": place },
    h("span.place", { "data-tone": tone }, place),
    h(
      "div.flow",
      {},
      added(addedBefore),
      h(
        "div.drained",
        {},
        h("span.aside", {}, "Drain"),
        shown.map((node) => nodeBox(node, blocked.has(node) ? "bad" : undefined)),
        nodes.length > shown.length && h("span.aside", {}, `and ${number(nodes.length - shown.length)} more`),
      ),
      added(addedAfter),
    ),
    h(
      "div.result",
      {},
      (!completes || blocked.size > 0) && h("p", {}, badge(completes ? "Pods are lost" : "The drain hangs", "bad")),
      h(
        "p",
        {},
        count(moved, "pod moves", "pods move"),
        completes && moved > 0 && ` in ${duration(drainSeconds)}`,
        waiting > 0 && `, ${count(waiting, "waits", "wait")}`,
      ),
    ),
    outageList(outages),
  );
}

/** @param {string[]} nodes */
function added(nodes) {
  return nodes.length > 0 && h("div", {}, h("span.box.new", {}, `Add ${count(nodes.length, "node")}`));
}
