// Finds any node, pod, workload or pool by a part of its name. It is a combobox: the arrow keys choose, and Enter opens.

import { ApiError, call, withQuery } from "../core/api.js";
import { byId, h } from "../core/dom.js";
import { number } from "../core/format.js";
import { redraw } from "../core/redraw.js";
import { referenceHref } from "./links.js";

const LABEL = "Search nodes, pods, workloads and pools";
const TYPING_PAUSE_MILLIS = 120;
const TIMEOUT_MILLIS = 20_000;

/**
 * What is shown below the box. It stays until the next search has answered.
 * @type {{items: Api.Reference[], note: string} | undefined}
 */
let found;
let chosen = 0;
/** @type {{request: AbortController, opensFirst: boolean} | undefined} */
let running;

export function searchBox() {
  const items = found?.items ?? [];
  return h(
    "div.finder",
    { role: "search" },
    h("input", {
      id: "finder",
      type: "text",
      role: "combobox",
      placeholder: "Search by name",
      title: `${LABEL}. The key / comes here.`,
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
      "aria-label": LABEL,
      "aria-keyshortcuts": "/",
      "aria-autocomplete": "list",
      "aria-controls": "found",
      "aria-expanded": String(items.length > 0),
      "aria-activedescendant": items.length > 0 && `found-${chosen}`,
      oninput: search,
      onfocus: search,
      onblur: close,
      onkeydown,
    }),
    h(
      "div.found",
      // A click must not take the focus, which would close the list before the link is followed.
      { hidden: !found, tabindex: -1, onmousedown: (event) => event.preventDefault() },
      h("div", { id: "found", role: "listbox", "aria-label": "Matches" }, items.map(option)),
      h("p.quiet", { role: "status" }, found?.note),
    ),
  );
}

/**
 * @param {Api.Reference} object
 * @param {number} index
 */
function option(object, index) {
  const { kind, namespace, name } = object;
  return h(
    "a",
    {
      id: `found-${index}`,
      role: "option",
      href: referenceHref(object),
      tabindex: -1,
      "aria-selected": String(index === chosen),
      onclick: leave,
    },
    h("span", {}, namespace && h("span.namespace", {}, `${namespace}/`), name),
    h("span.aside", {}, kind === "NodePool" ? "Pool" : kind),
  );
}

const box = () => /** @type {HTMLInputElement} */ (byId("finder"));

async function search() {
  const text = box().value.trim();
  if (!text) {
    close();
    return;
  }
  running?.request.abort();
  const own = { request: new AbortController(), opensFirst: false };
  running = own;
  await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MILLIS));
  const answer = await lookUp(text, own.request.signal);
  if (running === own) {
    running = undefined;
    found = answer;
    chosen = 0;
    redraw();
    if (own.opensFirst) {
      openChosen();
    }
  }
}

/**
 * @param {string} text
 * @param {AbortSignal} outdated
 */
async function lookUp(text, outdated) {
  try {
    const signal = AbortSignal.any([outdated, AbortSignal.timeout(TIMEOUT_MILLIS)]);
    /** @type {Api.Search} */
    const { items, matches } = await (await call(withQuery("/search", { q: text }), { signal })).json();
    const more = matches > items.length ? `The best of ${number(matches)} matches. Type more, or namespace/name.` : "";
    return {
      items: items.filter(referenceHref),
      note: matches === 0 ? "No node, pod, workload or pool has that in its name." : more,
    };
  } catch (failure) {
    return { items: [], note: ApiError.of(failure).message };
  }
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && found?.items.length) {
    event.preventDefault();
    chosen = (chosen + step + found.items.length) % found.items.length;
    document.getElementById(`found-${chosen}`)?.scrollIntoView({ block: "nearest" });
    redraw();
  } else if (event.key === "Enter" && running) {
    // The list is still that of an earlier text.
    running.opensFirst = true;
  } else if (event.key === "Enter") {
    openChosen();
  } else if (event.key === "Escape") {
    box().value = "";
    close();
  }
}

function openChosen() {
  const url = found?.items[chosen] && referenceHref(found.items[chosen]);
  if (url) {
    leave();
    location.hash = url;
  }
}

function leave() {
  box().value = "";
  byId("view").focus({ preventScroll: true });
}

function close() {
  running?.request.abort();
  running = undefined;
  found = undefined;
  redraw();
}

addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
  if (event.key === "/" && !typing && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    box()?.focus();
  }
});

addEventListener("hashchange", () => {
  if (box()) {
    box().value = "";
    close();
  }
});
