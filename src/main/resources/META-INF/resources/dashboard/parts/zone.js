// A zone's state in words.

import { count, duration, number } from "../core/format.js";

/**
 * Regions may share a zone's name.
 * @param {{region: string, zone: string}} zone
 */
export const zoneKey = ({ region, zone }) => `${region}/${zone}`;

/** @param {Api.Zone} zone */
export function evictionRate({ evictionRate: rate }) {
  if (rate === 0) {
    return "evictions halted";
  }
  return rate > 1
    ? `eviction rate ${count(rate, "node")} per second`
    : `eviction rate 1 node per ${duration(Math.round(1 / rate))}`;
}

/**
 * The node controller goes by the Ready condition alone, so its count can be below that of the verdicts.
 * @param {Api.Zone} zone
 */
export function census({ unhealthy, size }) {
  return `Kubernetes counts ${number(unhealthy)} of ${number(size)} down`;
}
