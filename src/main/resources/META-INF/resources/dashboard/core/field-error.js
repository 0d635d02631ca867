// Finds the form field, and the line in it, that an error of the API is about.

/** @typedef {{field?: string, line?: number, message: string}} FieldError */

const REQUEST_PART = /^the (?:body:?|query parameter) /;
const LINE = /^(?:document \d+, )?line (\d+)/;
/** An error in a stream of manifests starts with its place there, and names no field. */
const MANIFESTS = "manifests";

/**
 * @param {string} detail such as `the body: kubeletConfig, line 3: maxPods must be a whole number`
 * @param {Map<string, string>} labels by the field's name
 * @param {Record<string, string>} paths the field behind each path in the request, where their names differ
 * @returns {FieldError} its message names the field by its label
 */
export function fieldError(detail, labels, paths) {
  const text = detail.replace(REQUEST_PART, "");
  const [path] = [...labels.keys(), ...Object.keys(paths)]
    .filter((known) => text.startsWith(known) && /^[ ,:.[]/.test(text.slice(known.length)))
    .sort((one, other) => other.length - one.length);
  const field = path ? (paths[path] ?? path) : LINE.test(text) ? MANIFESTS : "";
  const label = labels.get(field);
  if (!label) {
    return { message: detail.replace(/^the body\b/, "The form") };
  }
  // What is left of a path, such as ".key" or "[0].effect", is about a part of the field's text.
  const rest = path ? text.slice(path.length).replace(/^(?:\[\d+\])?\./, ": ") : `, ${text}`;
  const line = LINE.exec(rest.replace(/^, /, ""))?.[1];
  return {
    field,
    line: line ? Number(line) : undefined,
    message: label + rest.replace(/^, document \d+,/, ","),
  };
}
