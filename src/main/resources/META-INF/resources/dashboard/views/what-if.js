// What follows if zones or nodes are lost, drained, added or reconfigured?

import { h } from "../core/dom.js";
import { heading } from "../parts/layout.js";
import { Question } from "../parts/question.js";
import { fields, PATHS, request } from "./what-if/form.js";
import { result } from "./what-if/result.js";

/**
 * One form for each URL, so that the links on a node's page fill in the form.
 * @type {Map<string, Question<Api.Simulation>>}
 */
const questions = new Map();

/**
 * @param {Route} route
 * @returns {Page}
 */
export function whatIf({ query: { node = "", drain = "" } }) {
  const title = "What if?";
  const key = `${node} ${drain}`;
  const question = questions.get(key) ?? new Question({ loseNodes: node, drainNodes: drain }, request, PATHS);
  questions.set(key, question);
  const form = question.draw({
    fields: fields(question),
    action: "Simulate",
    hint: "Pick a zone or enter node names, to see which pods are replaced and when.",
    result,
  });
  const lead = "Simulate losing, draining, adding or reconfiguring nodes. The cluster is not changed.";
  return { title, content: [heading(title, lead), h("div", { "data-key": key }, form)] };
}
