// What the forms of both plans share: the choice of nodes.

import { h } from "../../core/dom.js";
import { watch } from "../../core/feeds.js";
import { Question } from "../../parts/question.js";

/**
 * One form for each pool named in the URL, so that the link on a pool's page fills in the form.
 * @template T
 */
export class PlanForms {
  /** @type {Map<string, Question<T>>} */
  #questions = new Map();

  /** @param {(given: Record<string, string>) => [path: string, body: string]} request gets the fields that have a value */
  constructor(request) {
    this.request = request;
  }

  /**
   * @param {string} pool
   * @param {(question: Question<T>) => Content} draw
   */
  draw(pool, draw) {
    const question = this.#questions.get(pool) ?? new Question({ pool }, (values) => this.request(filledIn(values)));
    this.#questions.set(pool, question);
    return h("div.plan", { "data-key": pool }, draw(question));
  }
}

/**
 * @template T
 * @param {Question<T>} question
 */
export function nodeFields(question) {
  /** @type {Feed<Api.Pools>} */
  const pools = watch("/pools");
  // A pool from the URL is offered even if it has no nodes. Otherwise the plan would silently be for all nodes.
  const names = [...(pools.data?.items.map(({ pool }) => pool) ?? []), question.values.pool].filter(Boolean);
  return [
    question.select("pool", "Pool", [["", "Any pool"], ...[...new Set(names)].map(option)]),
    question.line("labelSelector", "Node selector", { placeholder: "a label selector" }),
  ];
}

/**
 * @param {string} name
 * @returns {[string, string]}
 */
const option = (name) => [name, name];

/** @param {Record<string, string>} values */
function filledIn(values) {
  return Object.fromEntries(
    Object.entries(values).flatMap(([name, text]) => (text.trim() ? [[name, text.trim()]] : [])),
  );
}
