// Polls the API. A view calls `watch` for each route as it draws, and only those routes are polled.

import { ApiError, call } from "./api.js";
import { redraw } from "./redraw.js";
import { isLocked } from "./token.js";

/** @typedef {{everyMillis: number, costly?: boolean}} Pace */

/** @type {Pace} */
export const FREQUENT = { everyMillis: 5_000 };
/** @type {Pace} */
const NORMAL = { everyMillis: 10_000 };
/**
 * For routes that read Events or kubelets, or share the placement concurrency limit. Only one is called at a time.
 * @type {Pace}
 */
export const COSTLY = { everyMillis: 30_000, costly: true };

/** A slow or large response is polled less often, at up to six times its normal interval. */
const WAIT_PER_RESPONSE_MILLI = 20;
const BYTES_PER_MILLI = 50;
const MAX_SLOWDOWN = 6;
/** After a change in the cluster, the wait shrinks to this fraction. */
const WAIT_AFTER_CHANGE = 1 / 6;
/** A response that is no longer shown is kept this long, in case the user goes back. */
const KEEP_MILLIS = 60_000;

/** @type {Map<string, Poller>} */
const pollers = new Map();

let outages = 0;

/** How many outages have ended. An error from before the last of them is out of date. */
export const outagesEnded = () => outages;

class Poller {
  /** @type {any} */
  data;
  /** @type {ApiError | undefined} */
  error;
  receivedAt = 0;
  text = "";
  shown = true;
  busy = false;
  clusterChanged = false;
  endedAt = 0;
  waitMillis = 0;
  failures = 0;

  /**
   * @param {string} path
   * @param {Pace} pace
   */
  constructor(path, pace) {
    this.path = path;
    this.pace = pace;
  }

  get due() {
    return (
      this.shown &&
      !this.busy &&
      Date.now() >= this.endedAt + this.waitMillis * (this.clusterChanged ? WAIT_AFTER_CHANGE : 1)
    );
  }

  async refresh() {
    const startedAt = Date.now();
    const outagesBefore = outages;
    const every = this.pace.everyMillis;
    let wait = every;
    let same = false;
    this.busy = true;
    this.clusterChanged = false;
    try {
      const response = await call(this.path, { signal: AbortSignal.timeout(this.pace.costly ? 60_000 : 20_000) });
      const text = await response.text();
      same = text === this.text && !this.error;
      this.data = same ? this.data : JSON.parse(text);
      this.text = text;
      this.error = undefined;
      this.receivedAt = Date.now();
      this.failures = 0;
      wait = Math.max(every, text.length / BYTES_PER_MILLI);
    } catch (failure) {
      this.error = ApiError.of(failure);
      if (this.error.retryable) {
        wait = Math.min(every, 1000 * 2 ** ++this.failures);
      } else {
        this.data = undefined;
      }
    }
    this.busy = false;
    this.endedAt = Date.now();
    this.waitMillis = Math.min(
      every * MAX_SLOWDOWN,
      Math.max(wait, (this.endedAt - startedAt) * WAIT_PER_RESPONSE_MILLI),
    );
    if (outagesBefore !== outages) {
      this.forgetOutage();
    }
    if (this.error?.status === 401) {
      pollers.delete(this.path);
    }
    // Most responses are the same as the last one, and 5,000 tiles take a while to draw.
    if (!same) {
      redraw();
    }
  }

  /** Even a response that arrived during an outage may have notes about it, so it is asked for again. */
  forgetOutage() {
    this.waitMillis = 0;
    this.failures = 0;
    if (this.error?.retryable) {
      this.error = undefined;
    }
  }
}

/** @param {Feed<unknown>} witness the feed whose response shows that the outage is over */
export function endOutage(witness) {
  outages++;
  for (const poller of pollers.values()) {
    if (poller !== witness) {
      poller.forgetOutage();
    }
  }
}

/**
 * @param {string} path
 * @param {Pace} pace
 * @returns {Feed<any>}
 */
export function watch(path, pace = NORMAL) {
  const poller = pollers.get(path) ?? new Poller(path, pace);
  pollers.set(path, poller);
  poller.shown = true;
  return poller;
}

/**
 * Runs `draw`, and from then on polls only the routes that it watched.
 * @param {() => void} draw
 */
export function watching(draw) {
  for (const [path, poller] of pollers) {
    if (isLocked() || (!poller.shown && !poller.busy && Date.now() - poller.endedAt > KEEP_MILLIS)) {
      pollers.delete(path);
    }
    poller.shown = false;
  }
  draw();
  poll();
}

export function poll() {
  if (document.hidden || isLocked()) {
    return;
  }
  const all = [...pollers.values()];
  // The route that has waited longest goes first, so that one that keeps failing does not starve the others.
  for (const poller of all.sort((one, other) => one.endedAt - other.endedAt)) {
    if (poller.due && !(poller.pace.costly && all.some((other) => other.pace.costly && other.busy))) {
      poller.refresh();
    }
  }
}

/** Shortens the waits after a change in the cluster. Costly routes keep their normal interval. */
export function pollSooner() {
  for (const poller of pollers.values()) {
    poller.clusterChanged = !poller.pace.costly;
  }
}
