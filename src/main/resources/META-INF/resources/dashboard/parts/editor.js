// A text box with line numbers.

import { h } from "../core/dom.js";
import { morph } from "../core/morph.js";

/**
 * @param {string} text
 * @param {import("../core/dom.js").Attributes} attributes
 * @param {number | undefined} markedLine
 */
export function editor(text, attributes, markedLine) {
  /** @param {Event & {currentTarget: HTMLTextAreaElement}} event */
  const onscroll = ({ currentTarget: area }) => {
    gutterOf(area).scrollTop = area.scrollTop;
  };
  /** @param {Event & {currentTarget: HTMLTextAreaElement}} event */
  const oninput = (event) => {
    morph(gutterOf(event.currentTarget), lineNumbers(event.currentTarget.value));
    onscroll(event);
  };
  return h(
    "div.editor",
    {},
    h("div.gutter", { "aria-hidden": "true" }, lineNumbers(text, markedLine)),
    h("textarea", { spellcheck: "false", autocapitalize: "off", wrap: "off", onscroll, oninput, ...attributes }, text),
  );
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {number} line counted from 1
 */
export function scrollToLine(area, line) {
  const height = Number.parseFloat(getComputedStyle(area).lineHeight);
  area.scrollTo(0, line * height - area.clientHeight / 2);
}

/**
 * @param {HTMLTextAreaElement} area
 * @param {number} line counted from 1
 */
export function selectLine(area, line) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  scrollToLine(area, line);
}

/** @param {HTMLTextAreaElement} area */
const gutterOf = (area) => /** @type {HTMLElement} */ (area.previousElementSibling);

/**
 * At most three nodes, however long the text is.
 * @param {string} text
 * @param {number} [marked]
 */
function lineNumbers(text, marked) {
  const numbers = text.split("\n").map((_, index) => `${index + 1}\n`);
  return marked && marked <= numbers.length
    ? [numbers.slice(0, marked - 1).join(""), h("mark", {}, marked), numbers.slice(marked).join("")]
    : numbers.join("");
}
