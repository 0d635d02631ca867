// The links to all views. On a narrow screen they are behind a button.

import { byId, h } from "../core/dom.js";
import { redraw } from "../core/redraw.js";
import { href } from "../core/route.js";

/** @type {Record<string, [path: string, name: string][]>} */
const GROUPS = {
  Cluster: [
    ["", "Overview"],
    ["pools", "Pools"],
    ["workloads", "Workloads"],
    ["pods", "Pods"],
    ["evictions", "Evictions"],
    ["findings", "Findings"],
    ["history", "History"],
    ["enforcement", "Enforcement"],
  ],
  "Before a change": [
    ["fit", "Will it fit?"],
    ["gate", "Gate"],
    ["what-if", "What if?"],
    ["upgrade", "Upgrade"],
    ["consolidation", "Consolidation"],
  ],
  Calculators: [
    ["allocatable", "Allocatable"],
    ["swap", "Swap"],
  ],
};

let isOpen = false;

/** @param {Route} route */
export function navigation({ segments: [section = ""] }) {
  /** @param {[string, string]} view */
  const item = ([path, name]) =>
    h("li", {}, h("a", { href: href(`/${path}`), "aria-current": path === section && "page" }, name));
  return h(
    "nav.views",
    { "aria-label": "Views", onkeydown },
    h(
      "button.menu",
      {
        id: "menu",
        type: "button",
        "aria-expanded": String(isOpen),
        "aria-controls": "groups",
        onclick: () => setOpen(!isOpen),
      },
      "Menu",
    ),
    h(
      "div.groups",
      { id: "groups", onclick: () => setOpen(false) },
      Object.entries(GROUPS).map(([name, views]) => h("ul", { "aria-label": name }, views.map(item))),
    ),
  );
}

/** @param {KeyboardEvent} event */
function onkeydown({ key }) {
  if (key === "Escape" && isOpen) {
    setOpen(false);
    byId("menu").focus();
  }
}

/** @param {boolean} open */
function setOpen(open) {
  isOpen = open;
  redraw();
}
