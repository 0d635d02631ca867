// Which nodes can go, and why do the others stay?

import { h } from "../core/dom.js";
import { amount, count, number, words } from "../core/format.js";
import { card, heading, more, notEvaluated, notes, quiet, table } from "../parts/layout.js";
import { nodeLink } from "../parts/links.js";
import { fix, outcome } from "../parts/status.js";
import { nodeFields, PlanForms } from "./plans/form.js";
import { moves } from "./plans/moves.js";
import { strip } from "./plans/pictures.js";

const NOT_TRIED = "NotEvaluated";

/** @type {PlanForms<Api.Consolidation>} */
const forms = new PlanForms((given) => ["/plans/consolidation", JSON.stringify(given)]);

/**
 * @param {Route} route
 * @returns {Page}
 */
export function consolidation({ query: { pool = "" } }) {
  const title = "Plan a consolidation";
  const form = forms.draw(pool, (question) =>
    question.draw({
      fields: nodeFields(question),
      action: "Find removable nodes",
      hint: "Choose a pool, or try every node. In a cluster of a thousand nodes, try one pool at a time.",
      result,
    }),
  );
  const lead = "Which nodes could be drained and deleted, and where their pods would go. The cluster is not changed.";
  return { title, content: [heading(title, lead), form] };
}

/** @param {Api.Consolidation} plan */
function result(plan) {
  const { removable, kept } = plan;
  return [
    headline(plan),
    notes(plan.warnings),
    removable.length > 0 && card("Nodes that can go, in this order", [share(plan), moves(removable)]),
    kept.length > 0 && card("Nodes that stay", byObstacle(kept)),
    notEvaluated(plan.unchecked),
  ];
}

/** @param {Api.Consolidation} plan */
function headline({ removable, kept, saved, unchecked, warnings }) {
  const untried = kept.filter(({ obstacle }) => obstacle === NOT_TRIED).length;
  const partial = untried > 0 && ` ${count(untried, "node was", "nodes were")} not evaluated.`;
  if (removable.length === 0) {
    return partial
      ? outcome("unknown", "No removable node was found", partial.trim())
      : outcome("info", "No node can be removed");
  }
  const title = `${number(removable.length)} of ${count(removable.length + kept.length, "node")} can be removed`;
  const detail = [
    `That saves ${amount("cpu", saved.cpu ?? 0)} and ${amount("memory", saved.memory ?? 0)} of memory. The plan keeps no spare room for a failure.`,
    partial,
  ];
  const outages = removable.filter((removal) => removal.outages.length > 0).length;
  if (outages > 0) {
    return outcome("bad", `${title}, but ${count(outages, "step causes", "steps cause")} an outage`, detail);
  }
  return partial || unchecked.length + warnings.length > 0
    ? outcome("warn", `${title}, under the assumptions below`, detail)
    : outcome("good", title, detail);
}

/** @param {Api.Consolidation} plan */
function share({ removable, kept }) {
  /**
   * @param {Tone} tone
   * @param {string} title
   */
  const cell = (tone, title) => ({ tone, title });
  return [
    strip([
      ...removable.map(({ node, outages }) => cell(outages.length > 0 ? "bad" : "info", node)),
      ...kept.map(({ node }) => cell("idle", node)),
    ]),
    quiet([
      "One cell for each node. The grey ones stay.",
      removable.some(({ outages }) => outages.length > 0) && " The red ones cause an outage.",
    ]),
  ];
}

/** @param {Api.KeptNode[]} kept */
function byObstacle(kept) {
  const groups = [...Map.groupBy(kept, ({ obstacle }) => obstacle)].sort(
    ([, one], [, other]) => other.length - one.length,
  );
  return groups.map(([obstacle, nodes]) =>
    more(
      `${words(obstacle)}: ${count(nodes.length, "node")}`,
      table(nodes, ({ node }) => node, [
        ["Node", ({ node }) => nodeLink(node), "tight"],
        ["Why", reasons],
      ]),
    ),
  );
}

/** @param {Api.KeptNode} node */
function reasons({ message, fix: remedy, otherReasons }) {
  return [h("p", {}, message), fix(remedy), otherReasons.map((other) => quiet(`Also: ${other.message}`))];
}
