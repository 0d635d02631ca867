// Links to the views of nodes and pods.

import { path } from "../core/api.js";
import { h } from "../core/dom.js";
import { number } from "../core/format.js";
import { href } from "../core/route.js";

/** @param {string} name */
export const nodeHref = (name) => href(path`/nodes/${name}`);

/** @param {string | undefined} name */
export function nodeLink(name) {
  return name && h("a.name", { href: nodeHref(name), "data-key": name }, name);
}

/**
 * @param {string} namespace
 * @param {string} name
 */
export function podLink(namespace, name) {
  return h(
    "a.name",
    { href: href(path`/pods/${namespace}/${name}`), "data-key": `${namespace}/${name}` },
    h("span.namespace", {}, `${namespace}/`),
    name,
  );
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Content} link
 * @param {number} shown
 * @param {number} total
 */
export function firstFew(items, link, shown = 3, total = items.length) {
  const few = items.slice(0, shown);
  return h(
    "p.few",
    {},
    few.map(link),
    total > few.length && h("span.quiet", {}, `and ${number(total - few.length)} more`),
  );
}
