// A form and its answer. Both stay in memory while the user visits other views, and are never stored.

import { ApiError, call } from "../core/api.js";
import { h } from "../core/dom.js";
import { outagesEnded } from "../core/feeds.js";
import { fieldError } from "../core/field-error.js";
import { duration } from "../core/format.js";
import { redraw } from "../core/redraw.js";
import { editor, scrollToLine, selectLine } from "./editor.js";
import { empty, notes } from "./layout.js";
import { outcome } from "./status.js";

const TIMEOUT_MILLIS = 120_000;

/** @template T */
export class Question {
  /** @type {T | undefined} */
  answer;
  /** @type {ApiError | undefined} */
  error;
  busy = false;
  /** Whether the form was edited after it was sent. */
  edited = false;
  /** @type {Map<string, string>} */
  #labels = new Map();
  /** @type {import("../core/field-error.js").FieldError | undefined} */
  #mistake;
  #outagesBefore = 0;
  #staleSeconds = 0;

  /**
   * @param {Record<string, string>} values what the fields hold at first
   * @param {(values: Record<string, string>) => [path: string, body?: string]} request may throw an ApiError
   * @param {Record<string, string>} paths the field behind each path in the request, where their names differ
   */
  constructor(values, request, paths = {}) {
    this.values = values;
    this.request = request;
    this.paths = paths;
  }

  /**
   * @param {{fields: Content, action: string, hint: string, result: (answer: T) => Content}} parts
   */
  draw({ fields, action, hint, result }) {
    const form = h(
      "form.card",
      {
        oninput: (event) => this.#note(event.currentTarget),
        onsubmit: (event) => {
          event.preventDefault();
          this.#note(event.currentTarget);
          this.#send();
          // On a narrow screen the answer is below the form, and out of sight.
          event.currentTarget.nextElementSibling.scrollIntoView({ block: "nearest" });
        },
      },
      fields,
      h("button.primary", { type: "submit", "aria-disabled": this.busy && "true" }, action),
    );
    const answer = h(
      "section.stack.answer",
      { "aria-label": "Answer", "aria-live": "polite", "aria-busy": String(this.busy) },
      this.#reply(hint, result),
    );
    return h("div.question", {}, form, answer);
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {import("../core/dom.js").Attributes} attributes
   */
  line(name, label, attributes = {}) {
    const own = { value: this.values[name], autocomplete: "off", spellcheck: "false" };
    return this.#field(name, label, h("input", { ...this.#common(name), ...own, ...attributes }));
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {import("../core/dom.js").Attributes} attributes
   */
  text(name, label, attributes) {
    const line = this.#isWrong(name) ? this.#mistake?.line : undefined;
    return this.#field(name, label, editor(this.values[name] ?? "", { ...this.#common(name), ...attributes }, line));
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {[value: string, name: string][]} options
   */
  select(name, label, options) {
    const all = options.map(([value, text]) =>
      h("option", { value, selected: value === this.values[name], "data-key": value }, text),
    );
    return this.#field(name, label, h("select", this.#common(name), all));
  }

  /**
   * @param {string} name
   * @param {Content} label
   */
  tick(name, label) {
    return h(
      "label.tick",
      { "data-key": name },
      h("input", { type: "checkbox", name, checked: name in this.values }),
      label,
    );
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {Content} control
   */
  #field(name, label, control) {
    this.#labels.set(name, label);
    return h("div.field", {}, h("label", { for: idOf(name) }, label), control);
  }

  /** @param {string} name */
  #common(name) {
    return { id: idOf(name), name, "aria-invalid": this.#isWrong(name) && "true" };
  }

  /** @param {string} name */
  #isWrong(name) {
    return this.#mistake?.field === name && !this.edited;
  }

  /**
   * @param {string} hint
   * @param {(answer: T) => Content} result
   */
  #reply(hint, result) {
    if (this.busy) {
      return h("p.empty.loading", {}, "Calculating…");
    }
    const edited = this.edited && h("p.edited", {}, "The form has changed since this answer.");
    if (this.#mistake) {
      const { field, line, message } = this.#mistake;
      return [outcome("warn", "The request was rejected", [message, field && [" ", goTo(field, line)]]), edited];
    }
    if (this.error?.retryable && this.#outagesBefore === outagesEnded()) {
      return outcome("warn", "No answer. Try again.", this.error.message);
    }
    if (this.answer === undefined) {
      return empty(hint);
    }
    const age = duration(this.#staleSeconds);
    const stale = this.#staleSeconds > 0 && notes([`This answer was made from data that was ${age} old.`]);
    return [stale, result(this.answer), edited];
  }

  /** @param {HTMLFormElement} form */
  #note(form) {
    this.values = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    if (!this.edited) {
      this.edited = true;
      redraw();
    }
  }

  async #send() {
    if (this.busy) {
      return;
    }
    this.busy = true;
    this.edited = false;
    this.answer = undefined;
    this.error = undefined;
    this.#mistake = undefined;
    redraw();
    try {
      const [path, body] = this.request(this.values);
      const response = await call(path, { body, signal: AbortSignal.timeout(TIMEOUT_MILLIS) });
      this.answer = await response.json();
      this.#staleSeconds = Number(response.headers.get("Plimsoll-Stale-Seconds"));
    } catch (failure) {
      this.#fail(ApiError.of(failure));
    }
    this.busy = false;
    redraw();
  }

  /** @param {ApiError} error */
  #fail(error) {
    this.error = error;
    this.#outagesBefore = outagesEnded();
    // After a 401 the sign-in page says what is wrong.
    if (!error.retryable && error.status !== 401) {
      this.#mistake = fieldError(error.message, this.#labels, this.paths);
      const { field = "", line } = this.#mistake;
      const control = reveal(field);
      if (line && control instanceof HTMLTextAreaElement) {
        scrollToLine(control, line);
      }
    }
  }
}

/** @param {Content[]} fields */
export const row = (...fields) => h("div.row", {}, fields);

/**
 * A button that puts the cursor in a field, and selects a line of it.
 * @param {string} name
 * @param {number | undefined} line
 */
export function goTo(name, line) {
  const onclick = () => {
    const control = reveal(name);
    control?.focus();
    if (line && control instanceof HTMLTextAreaElement) {
      selectLine(control, line);
    }
  };
  const text = line ? `Go to line ${line}` : "Go to the field";
  return h("button.plain.inline", { type: "button", "data-key": `${name} ${line}`, onclick }, text);
}

/** @param {string} name */
const idOf = (name) => `field-${name}`;

/**
 * Opens the section that a field is in.
 * @param {string} name
 */
function reveal(name) {
  const control = document.getElementById(idOf(name));
  control?.closest("details")?.setAttribute("open", "");
  return control;
}
