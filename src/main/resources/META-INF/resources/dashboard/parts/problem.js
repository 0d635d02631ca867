// One problem of a pod or a workload, with its evidence and its fix.

import { h } from "../core/dom.js";
import { words } from "../core/format.js";
import { quiet } from "./layout.js";
import { withLinks } from "./mentions.js";
import { entry, fix } from "./status.js";

/**
 * @param {Api.Problem} problem
 * @param {{tone: Tone, role: string, named: Api.Reference[]}} look `named` has further objects that its text may name
 * @param {Content[]} affected
 */
export function problemEntry(problem, { tone, role, named }, ...affected) {
  const { code, container, message, uncertain, evidence, fix: remedy, references } = problem;
  /** @param {string} text */
  const linked = (text) => withLinks(text, [...named, ...references]);
  return entry(
    {
      key: `${code} ${container}`,
      tone,
      title: words(code),
      aside: [container && `container ${container} · `, role, uncertain && ", uncertain"],
    },
    affected,
    h("p", {}, linked(message)),
    evidence.map((text) => quiet(linked(text))),
    fix(remedy && linked(remedy)),
  );
}
