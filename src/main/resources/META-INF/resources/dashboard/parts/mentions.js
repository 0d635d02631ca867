// Turns the names of objects in the API's sentences into links.

import { h } from "../core/dom.js";
import { href } from "../core/route.js";
import { nodeHref, podLink, referenceHref } from "./links.js";

/** A name, with its namespace or kind if it has one. A full stop after it is not part of it. */
const NAME = /([\w](?:[\w./-]*\w)?)/;
/** These signals name pods as `namespace/name`, and nothing else in that form. */
const SIGNALS_ABOUT_PODS = ["CriticalDaemonSets", "PodSandboxes"];

/** The kind before a name. A PodDisruptionBudget, a Service or a container often has the same name as its workload. */
const KIND = /^(?:(?:[A-Z][a-z]+){2,}|Service|Secret|container|namespace|image|volume)$/;

/**
 * A fix may point to a route of the API. Here it points to the page that shows the same.
 * @type {[route: RegExp, link: (...parts: string[]) => Content][]}
 */
const ROUTES = [
  [/(?<= )\/nodes\/([\w.-]+)\/readiness/, (node) => link(nodeHref(node), `the evidence on ${node}`)],
  [/(?<= )\/nodes\/([\w.-]+)\/pressure/, (node) => link(nodeHref(node), `the pressure on ${node}`)],
  [/(?<= )\/evictions\?node=([\w.-]*\w)/, (node) => link(href("/evictions", { node }), "its evictions")],
  [
    /(?<= )\/namespaces\/([\w-]+)\/pods\/([\w.-]+)\/placement/,
    (namespace, name) => link(href(`/pods/${namespace}/${name}`), "the pod's placement"),
  ],
  [/(?<=\. )\/pools\b/, () => link(href("/pools"), "The page of pools")],
  [/(?<= )\/pools\b/, () => link(href("/pools"), "the page of pools")],
  [/(?<=node's )\/allocatable\b/, () => "allocatable"],
];

/**
 * @param {string | undefined} text
 * @param {Api.Reference[]} references the objects that the text may name
 * @returns {Content}
 */
export function withLinks(text = "", references = []) {
  const objects = new Map(
    [...poolsNamedIn(text), ...references].flatMap((object) => spellings(object).map((name) => [name, object])),
  );
  return linkRoutes(text, ROUTES, (rest) => linkNames(rest, objects));
}

/**
 * @param {string} text
 * @param {typeof ROUTES} routes
 * @param {(text: string) => Content} drawRest
 * @returns {Content}
 */
function linkRoutes(text, [first, ...others], drawRest) {
  if (!first) {
    return drawRest(text);
  }
  const match = first[0].exec(text);
  if (!match) {
    return linkRoutes(text, others, drawRest);
  }
  const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
  return [linkRoutes(before, others, drawRest), first[1](...match.slice(1)), linkRoutes(after, others, drawRest)];
}

/**
 * @param {string} text
 * @param {Map<string, Api.Reference>} objects by each of their spellings
 */
function linkNames(text, objects) {
  const words = text.split(NAME);
  /** @type {Content[]} */
  const content = [];
  let plain = "";
  words.forEach((word, index) => {
    const before = words[index - 1] === " " ? words[index - 2] : "";
    const object = objects.get(`${before} ${word}`) ?? (KIND.test(before) ? undefined : objects.get(word));
    const url = object && referenceHref(object);
    if (url) {
      content.push(plain, link(url, word));
    }
    plain = url ? "" : plain + word;
  });
  return [content, plain];
}

/**
 * @param {string} url
 * @param {string} text
 */
const link = (url, text) => h("a", { href: url }, text);

/**
 * An autoscaler's reason has a sentence about each NodePool. "The NodePool has" names none.
 * @param {string} text
 * @returns {Api.Reference[]}
 */
function poolsNamedIn(text) {
  return [...text.matchAll(/The NodePool (?!has )([\w.-]*\w) /g)].map(([, name]) => ({ kind: "NodePool", name }));
}

/**
 * A bare name such as "web" or "default" may be an ordinary word, so it counts only after its kind.
 * @param {Api.Reference} object
 */
function spellings({ kind, namespace, name }) {
  return [
    `${kind}/${name}`,
    `${kind} ${name}`,
    `${kind.toLowerCase()} ${name}`,
    ...(namespace ? [`${namespace}/${name}`, `${kind} ${namespace}/${name}`] : []),
    ...(/[\d.-]/.test(name) ? [name] : []),
  ];
}

/**
 * @param {{name: string, message: string}} signal
 * @returns {Content}
 */
export function signalMessage({ name, message }) {
  const pods = SIGNALS_ABOUT_PODS.includes(name) ? message.match(/[\w-]+\/[\w.-]*\w/g) : null;
  return withLinks(message, pods?.map(podReference));
}

/**
 * @param {string} key as in `shop/web-0`
 * @returns {Api.Reference}
 */
function podReference(key) {
  const [namespace, name] = key.split("/");
  return { kind: "Pod", namespace, name };
}

/**
 * @param {string | undefined} name
 * @returns {Api.Reference[]}
 */
export const nodeReference = (name) => (name ? [{ kind: "Node", name }] : []);

/**
 * @param {string | undefined} namespace
 * @param {string | undefined} owner as in `Deployment/web`
 * @returns {Api.Reference[]}
 */
export function ownerReference(namespace, owner) {
  const [kind, name] = owner?.split("/") ?? [];
  return name ? [{ kind, namespace, name }] : [];
}

/**
 * A zone has no page, so this leads to its nodes on the overview.
 * @param {string} zone
 */
export function zoneLink(zone) {
  return zone && h("a.name", { href: href("/", { find: zone }) }, zone);
}

/** @param {string} namespace */
export function namespaceLink(namespace) {
  return h("a.name", { href: href("/workloads", { namespace }) }, namespace);
}

/** @param {string} key as in `shop/web-0` */
export function podKeyLink(key) {
  const { namespace = "", name } = podReference(key);
  return podLink(namespace, name);
}
