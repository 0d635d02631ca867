// Polls /cluster, which every view needs: it says where the data comes from, and whether it is current.

import { setClock } from "../core/clock.js";
import { endOutage, FREQUENT, watch } from "../core/feeds.js";

let inOutage = false;

/** @returns {Feed<Api.Cluster>} */
export function watchCluster() {
  const cluster = watch("/cluster", FREQUENT);
  if (cluster.data) {
    setClock(cluster.data, cluster.receivedAt);
  }
  const outage = cluster.error?.retryable === true || (cluster.data !== undefined && isStale(cluster.data));
  if (inOutage && !outage) {
    endOutage(cluster);
  }
  inOutage = outage;
  return cluster;
}

/** @param {Api.Cluster} cluster */
export function isStale(cluster) {
  return cluster.synced && (cluster.staleSeconds > 0 || cluster.broken.length > 0);
}

/**
 * Whether some or all pods are missing from the data, as in a snapshot without them.
 * @param {Api.Cluster | undefined} cluster
 */
export function lacksPods(cluster) {
  return cluster?.unavailable.some(({ input }) => input === "pods") ?? false;
}

/**
 * Whether the page shows data that may be out of date.
 * @param {Feed<Api.Cluster>} cluster
 */
export function isOutdated({ data, error }) {
  return data !== undefined && (error !== undefined || isStale(data));
}
