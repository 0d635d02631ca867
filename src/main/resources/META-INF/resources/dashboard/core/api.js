// Calls to /api/v1. URLs are relative, so the dashboard also works below a proxy's prefix.

import { currentToken, lock } from "./token.js";

export class ApiError extends Error {
  /**
   * @param {number} status 0 if there was no answer
   * @param {string} detail
   */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }

  /** Whether the same call may succeed if it is retried. */
  get retryable() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }

  /** @param {unknown} failure */
  static of(failure) {
    if (failure instanceof ApiError) {
      return failure;
    }
    const late = failure instanceof DOMException && failure.name === "TimeoutError";
    return new ApiError(0, late ? "Plimsoll did not answer in time." : "Plimsoll cannot be reached.");
  }
}

/**
 * @param {string} path
 * @param {{signal: AbortSignal, body?: string}} options with a body, it is a POST
 */
export async function call(path, { signal, body }) {
  const token = currentToken();
  const response = await fetch(`api/v1${path}`, {
    method: body === undefined ? "GET" : "POST",
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    cache: "no-store",
    body,
    signal,
  });
  if (response.ok || isGateReport(path, response)) {
    return response;
  }
  const problem = await response.json().catch(() => null);
  if (response.status === 401) {
    lock(token, whyRefused(token, problem?.detail));
  }
  throw new ApiError(response.status, problem?.detail ?? `Plimsoll responded with HTTP ${response.status}.`);
}

/**
 * The gate gives its verdict as the status, so its 412 or 503 is an answer. Its errors have another media type.
 * @param {string} path
 * @param {Response} response
 */
function isGateReport(path, { headers }) {
  const isJson = headers.get("Content-Type")?.startsWith("application/json");
  return path.startsWith("/gate") && headers.has("Plimsoll-Source") && isJson;
}

/**
 * Not every 401 is the token's fault. Empty if no token was sent and Plimsoll simply asks for one.
 * @param {string | null} token
 * @param {unknown} detail of the response
 */
function whyRefused(token, detail) {
  if (typeof detail === "string" && detail.startsWith("Send a Kubernetes token")) {
    return token
      ? "The token did not reach Plimsoll. A proxy on the way, such as kubectl proxy, removes the Authorization header. Use kubectl port-forward instead."
      : "";
  }
  return typeof detail === "string" && detail.startsWith("The API server does not accept")
    ? "That token is not accepted. It may have expired, or be for another cluster."
    : "A proxy in front of Plimsoll answered with HTTP 401. Sign in to that proxy, and reload this page.";
}

/**
 * Parameters without a value are left out.
 * @param {string} path
 * @param {Query} query
 */
export function withQuery(path, query) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text ? `${path}?${text}` : path;
}

/**
 * A template tag that URL-encodes each value, so that it stays one segment of the path.
 * @param {TemplateStringsArray} fixed
 * @param {string[]} values
 */
export function path(fixed, ...values) {
  return String.raw(fixed, ...values.map(encodeURIComponent));
}
