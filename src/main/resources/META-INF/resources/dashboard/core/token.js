// The caller's Kubernetes token. It is kept in sessionStorage, and so only for this tab.

import { redraw } from "./redraw.js";

const KEY = "plimsoll-token";

let token = stored((storage) => storage.getItem(KEY));
let locked = false;
let refusal = "";

export const currentToken = () => token;

/** True while the service requires a token and the dashboard has none. No API calls are made meanwhile. */
export const isLocked = () => locked;

/** Why the last request was refused. Empty if it only lacked a token. */
export const lastRefusal = () => refusal;

/** @param {string} entered */
export function unlock(entered) {
  token = entered;
  locked = false;
  stored((storage) => storage.setItem(KEY, entered));
  redraw();
}

/**
 * @param {string | null} sent the token that got a 401, which may have been replaced since
 * @param {string} why
 */
export function lock(sent, why) {
  if (sent === token && !locked) {
    refusal = why;
    token = null;
    locked = true;
    stored((storage) => storage.removeItem(KEY));
    redraw();
  }
}

/** Reloading the page also discards all data that was fetched with the token. */
export function forgetToken() {
  stored((storage) => storage.removeItem(KEY));
  location.reload();
}

/**
 * A browser that blocks storage throws an error. The token then lasts only until the page is reloaded.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function stored(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}
