// Each view's URL is in the fragment, so the service has one page to serve.

import { withQuery } from "./api.js";

/** The parameters that hold a position in a list. The view of pods has two lists. */
const FIRST_PAGE = { continue: undefined, queue: undefined };

/** @returns {Route} */
export function currentRoute() {
  const [, path, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return {
    path: `/${path}`,
    segments: path.split("/").filter(Boolean).map(decode),
    query: Object.fromEntries(new URLSearchParams(query)),
  };
}

/**
 * @param {string} path
 * @param {Query} query
 */
export function href(path, query = {}) {
  return `#${withQuery(path, query)}`;
}

/**
 * The URL of the current view with changed parameters, with each list at its first page.
 * @param {Query} changes
 */
export function hrefWith(changes) {
  const route = currentRoute();
  return href(route.path, { ...route.query, ...FIRST_PAGE, ...changes });
}

/**
 * A new page starts at the top. A page that the user returns to gets its scroll position back.
 * @param {(otherPage: boolean) => void} show
 */
export function onNavigate(show) {
  /** @type {Map<number, number>} */
  const scrolled = new Map();
  const pageOf = (route = currentRoute()) => `${route.path} ${route.query.continue}`;
  let page = pageOf();
  let entry = historyEntry();
  history.scrollRestoration = "manual";
  addEventListener("hashchange", () => {
    const otherPage = page !== pageOf();
    scrolled.set(entry, scrollY);
    page = pageOf();
    entry = historyEntry();
    show(otherPage);
    if (otherPage) {
      scrollTo(0, scrolled.get(entry) ?? 0);
    }
  });
}

/** @returns {number} */
function historyEntry() {
  if (history.state === null) {
    history.replaceState(Math.random(), "");
  }
  return history.state;
}

/** @param {string} segment */
function decode(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
