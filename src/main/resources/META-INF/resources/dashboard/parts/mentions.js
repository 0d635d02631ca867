// Turns the names of objects in the API's sentences into links.

import { h } from "../core/dom.js";
import { href } from "../core/route.js";
import { podLink, referenceHref } from "./links.js";

/** A name, with its namespace or kind if it has one. A full stop after it is not part of it. */
const NAME = /([\w](?:[\w./-]*\w)?)/;
/** These signals name pods as `namespace/name`, and nothing else in that form. */
const SIGNALS_ABOUT_PODS = ["CriticalDaemonSets", "PodSandboxes"];

/**
 * @param {string | undefined} text
 * @param {Api.Reference[]} references the objects that the text may name
 * @returns {Content}
 */
export function withLinks(text, references = []) {
  const urls = new Map(references.flatMap((object) => spellings(object).map((name) => [name, referenceHref(object)])));
  const words = text?.split(NAME) ?? [];
  /** @type {Content[]} */
  const content = [];
  let plain = "";
  words.forEach((word, index) => {
    const url = urls.get(`${words[index - 2]} ${word}`) ?? urls.get(word);
    if (url) {
      content.push(plain, h("a", { href: url }, word));
    }
    plain = url ? "" : plain + word;
  });
  return [content, plain];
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
