// Links to the views of nodes, pods, workloads and pools.

import { path } from "../core/api.js";
import { h } from "../core/dom.js";
import { number } from "../core/format.js";
import { href } from "../core/route.js";

const WORKLOAD_KINDS = [
  "Deployment",
  "StatefulSet",
  "DaemonSet",
  "Job",
  "CronJob",
  "ReplicaSet",
  "ReplicationController",
  "Rollout",
];

/** @param {string} name */
export const nodeHref = (name) => href(path`/nodes/${name}`);

/**
 * A node that a simulation adds has a space in its name, and no page.
 * @param {string | undefined} name
 */
export function nodeLink(name) {
  return !name || name.includes(" ") ? name : h("a.name", { href: nodeHref(name), "data-key": name }, name);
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
 * Any controller has a page. The API takes an operator's own kind only in its exact spelling.
 * @param {string} namespace
 * @param {string} kind
 * @param {string} name
 */
export function workloadHref(namespace, kind, name) {
  return href(path`/workloads/${namespace}/${WORKLOAD_KINDS.includes(kind) ? kind.toLowerCase() : kind}/${name}`);
}

/**
 * The owner of a static pod is its Node.
 * @param {string} namespace
 * @param {string | undefined} owner as in `Deployment/web`
 */
export function workloadLink(namespace, owner) {
  const [kind, name] = owner?.split("/") ?? [];
  const url =
    name &&
    (kind === "Node" || kind === "Pod"
      ? referenceHref({ kind, namespace, name })
      : workloadHref(namespace, kind, name));
  return url ? h("a.name", { href: url, "data-key": `${namespace}/${owner}` }, owner) : owner;
}

/** @param {string} name */
export const poolHref = (name) => href(path`/pools/${name}`);

/** @param {string | undefined} name */
export function poolLink(name) {
  return name && h("a.name", { href: poolHref(name), "data-key": name }, name);
}

/**
 * @param {Query} filters
 * @param {string} text
 */
export const historyLink = (filters, text) => h("a", { href: href("/history", filters) }, text);

/**
 * Undefined for a kind that has no page.
 * @param {{kind: string, namespace?: string, name: string}} object
 */
export function referenceHref({ kind, namespace = "", name }) {
  switch (kind) {
    case "Node":
      return nodeHref(name);
    case "Pod":
      return href(path`/pods/${namespace}/${name}`);
    case "NodePool":
      return poolHref(name);
    default:
      return WORKLOAD_KINDS.includes(kind) ? workloadHref(namespace, kind, name) : undefined;
  }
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
