// A list that is filtered by a mistyped namespace is empty, which must not look like good news.

import { path } from "../core/api.js";
import { h } from "../core/dom.js";
import { watch } from "../core/feeds.js";
import { hrefWith } from "../core/route.js";
import { outcome } from "./status.js";

/**
 * The content, unless the namespace does not exist.
 * @param {string | undefined} namespace
 * @param {Content} content
 * @returns {Content}
 */
export function inNamespace(namespace, content) {
  if (!namespace) {
    return content;
  }
  const { data, error } = watch(path`/namespaces/${namespace}`);
  if (error?.status === 404) {
    const all = h("a", { href: hrefWith({ namespace: undefined }) }, "Show all namespaces");
    return outcome("warn", "No such namespace", [error.message, " ", all]);
  }
  return data || error ? content : h("p.empty.loading", {}, "Loading…");
}
