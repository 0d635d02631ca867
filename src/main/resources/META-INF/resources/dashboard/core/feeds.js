// Keeps current the answers that the page shows. A view names them as it draws, and only those are polled.

import { ApiError, call } from "./api.js";
import { redraw } from "./redraw.js";
import { isLocked } from "./token.js";

/** @typedef {{everyMillis: number, costly?: boolean}} Pace */

/** @type {Pace} */
export const BRISK = { everyMillis: 5_000 };
/** @type {Pace} */
const STEADY = { everyMillis: 10_000 };
/**
 * For routes that read Events or kubelets, or take one of the placements' turns. Only one is asked at a time.
 * @type {Pace}
 */
export const COSTLY = { everyMillis: 30_000, costly: true };

/** A slow or large answer is asked for less often, down to a sixth of its pace. */
const REST_PER_MILLI_OF_WORK = 20;
const BYTES_PER_MILLI = 50;
const SLOWEST = 6;
/** After a change, this much of the wait is left. */
const HURRIED = 1 / 6;
/** An answer that is no longer shown is kept this long, for the way back. */
const KEEP_MILLIS = 60_000;

/** @type {Map<string, Poller>} */
const pollers = new Map();

class Poller {
  /** @type {any} */
  data;
  /** @type {ApiError | undefined} */
  error;
  receivedAt = 0;
  text = "";
  shown = true;
  busy = false;
  hurried = false;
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
    return this.shown && !this.busy && Date.now() >= this.endedAt + this.waitMillis * (this.hurried ? HURRIED : 1);
  }

  async refresh() {
    const startedAt = Date.now();
    const every = this.pace.everyMillis;
    let wait = every;
    let same = false;
    this.busy = true;
    this.hurried = false;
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
      if (this.error.passing) {
        wait = Math.min(every, 1000 * 2 ** ++this.failures);
      } else {
        this.data = undefined;
      }
    }
    this.busy = false;
    this.endedAt = Date.now();
    this.waitMillis = Math.min(every * SLOWEST, Math.max(wait, (this.endedAt - startedAt) * REST_PER_MILLI_OF_WORK));
    if (this.error?.status === 401) {
      pollers.delete(this.path);
    }
    // Most answers repeat the last one, and 5,000 tiles take a while to draw.
    if (!same) {
      redraw();
    }
  }
}

/**
 * @param {string} path
 * @param {Pace} pace
 * @returns {Feed<any>}
 */
export function watch(path, pace = STEADY) {
  const poller = pollers.get(path) ?? new Poller(path, pace);
  pollers.set(path, poller);
  poller.shown = true;
  return poller;
}

/**
 * From now on, polls what this drawing watches.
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
  // The longest without an answer goes first, so that one that keeps failing does not starve the others.
  for (const poller of all.sort((one, other) => one.endedAt - other.endedAt)) {
    if (poller.due && !(poller.pace.costly && all.some((other) => other.pace.costly && other.busy))) {
      poller.refresh();
    }
  }
}

/** The cluster has changed. The costly answers keep their pace all the same. */
export function hurry() {
  for (const poller of pollers.values()) {
    poller.hurried = !poller.pace.costly;
  }
}
