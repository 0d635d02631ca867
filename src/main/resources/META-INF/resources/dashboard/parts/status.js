// A state is always shown by a shape and a word, as well as by its colour.

import { h, svg } from "../core/dom.js";
import { words } from "../core/format.js";

const CIRCLE = "M8 1a7 7 0 1 0 0 14A7 7 0 0 0 8 1z";
/** @type {Record<Tone, [shape: string, sign: string]>} */
const ICONS = {
  good: [CIRCLE, "M5 8.2l2 2 4-4.3"],
  bad: ["M5.1 1h5.8L15 5.1v5.8L10.9 15H5.1L1 10.9V5.1z", "M5.6 5.6l4.8 4.8m0-4.8l-4.8 4.8"],
  warn: ["M6.9 1.8a1.3 1.3 0 0 1 2.2 0l6.3 11a1.3 1.3 0 0 1-1.1 1.9H1.7a1.3 1.3 0 0 1-1.1-1.9z", "M8 5.6v3.6M8 12v.01"],
  unknown: [CIRCLE, "M6.1 6.2a1.9 1.9 0 1 1 2.8 1.7c-.6.3-.9.6-.9 1.2M8 11.6v.01"],
  info: [CIRCLE, "M8 7.4v4M8 4.8v.01"],
  idle: [CIRCLE, "M5 8h6"],
};

/** @type {Record<Tone, string[]>} */
const STATES = {
  good: ["Ready", "Pass", "Normal"],
  bad: ["NotReady", "Fail", "FullDisruption", "PartialDisruption", "Unschedulable", "error"],
  warn: ["Warn", "Scheduled", "WaitingForTaint", "Halted", "warning"],
  unknown: ["Unknown"],
  info: ["Placeable", "Nominated", "info"],
  idle: ["Tolerated", "Gated"],
};
/** For the API's states that would be misread: a "Scheduled" eviction is not a scheduled pod. */
const PLAIN_NAMES = new Map([
  ["Scheduled", "Timer running"],
  ["Placeable", "Fits now"],
  ["Gated", "Scheduling gated"],
]);
const TONES = new Map(
  Object.entries(STATES).flatMap(([tone, states]) => states.map((state) => [state, /** @type {Tone} */ (tone)])),
);

/** @param {string} state a verdict, status, state or severity of the API */
export function toneOf(state) {
  return TONES.get(state) ?? "unknown";
}

/** @param {Tone} tone */
export function icon(tone) {
  const [shape, sign] = ICONS[tone];
  return svg(
    "svg.icon",
    { viewBox: "0 0 16 16", "aria-hidden": "true", "data-tone": tone },
    svg("path.shape", { d: shape }),
    svg("path.sign", { d: sign }),
  );
}

/**
 * @param {string} state
 * @param {Tone} tone
 */
export function badge(state, tone = toneOf(state)) {
  return h("span.badge", { "data-tone": tone }, icon(tone), stateName(state));
}

/** @param {string} state */
export function stateName(state) {
  return PLAIN_NAMES.get(state) ?? words(state[0].toUpperCase() + state.slice(1));
}

/**
 * A form's answer in one line.
 * @param {Tone} tone
 * @param {string} title
 * @param {Content} [detail]
 */
export function outcome(tone, title, detail) {
  return h(
    "div.outcome",
    { "data-tone": tone },
    icon(tone),
    h("div", {}, h("h2", {}, title), detail && h("p", {}, detail)),
  );
}

/**
 * One item in a list of signals, problems or findings.
 * @param {{key: string, tone: Tone, title: Content, aside?: Content}} head
 * @param {Content[]} body
 */
export function entry({ key, tone, title, aside }, ...body) {
  return h(
    "li.entry",
    { "data-key": key },
    icon(tone),
    h("div", {}, h("div.entry-head", {}, h("h3", {}, title), aside && h("span.aside", {}, aside)), body),
  );
}

/** @param {Content} text */
export function fix(text) {
  return text && h("p.fix", {}, h("strong", {}, "Fix "), text);
}
