// Controls that filter a view. Their state is kept in the URL.

import { h } from "../core/dom.js";
import { currentRoute, href, hrefWith } from "../core/route.js";
import { empty } from "./layout.js";

export const PAGE_SIZE = 100;

/**
 * @param {string} label
 * @param {string} parameter
 * @param {[value: string, name: string][]} options
 */
export function choices(label, parameter, options) {
  const chosen = currentRoute().query[parameter] ?? "";
  return h(
    "nav.choices",
    { "aria-label": label },
    options.map(([value, name]) =>
      h("a", { href: hrefWith({ [parameter]: value }), "aria-current": value === chosen && "true" }, name),
    ),
  );
}

/**
 * @param {string} label
 * @param {string} parameter
 */
export function search(label, parameter) {
  /** @param {Event & {currentTarget: HTMLInputElement}} event */
  const onchange = ({ currentTarget }) => {
    location.hash = hrefWith({ [parameter]: currentTarget.value.trim() });
  };
  return h("input.search", {
    type: "search",
    name: parameter,
    value: currentRoute().query[parameter] ?? "",
    placeholder: label,
    "aria-label": label,
    autocomplete: "off",
    spellcheck: "false",
    onchange,
    // The browser's clear button fires no change event until the box loses the focus.
    oninput: (event) => event.currentTarget.value === "" && onchange(event),
  });
}

/** @param {Content[]} controls */
export const toolbar = (...controls) => h("div.toolbar", {}, controls);

/**
 * @param {{continue?: string}} page
 * @param {string} parameter
 */
export function pager(page, parameter = "continue") {
  const { path, query } = currentRoute();
  const later = query[parameter];
  /** @param {string | undefined} position */
  const at = (position) => href(path, { ...query, [parameter]: position });
  return (
    (later || page.continue) &&
    h(
      "nav.pager",
      { "aria-label": "Pages" },
      later && h("a", { href: at(undefined) }, "First page"),
      page.continue && h("a", { href: at(page.continue) }, "Next page"),
    )
  );
}

/**
 * What an empty list says. An empty later page proves nothing about the pages before it.
 * @param {string} text
 * @param {string} parameter
 */
export function noItems(text, parameter = "continue") {
  return empty(currentRoute().query[parameter] ? "There is nothing more on this page. Go to the first page." : text);
}

// Once the user has typed in a box, it ignores its value attribute, and would keep its text after Back.
addEventListener("hashchange", () => {
  for (const box of document.querySelectorAll("input.search")) {
    if (box instanceof HTMLInputElement) {
      box.value = currentRoute().query[box.name] ?? "";
    }
  }
});
