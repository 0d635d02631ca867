// The one answer that every view needs: where the data comes from, and whether it is current.

import { setClock } from "../core/clock.js";
import { BRISK, watch } from "../core/feeds.js";

/** @returns {Feed<Api.Cluster>} */
export function watchCluster() {
  const cluster = watch("/cluster", BRISK);
  if (cluster.data) {
    setClock(cluster.data, cluster.receivedAt);
  }
  return cluster;
}

/** @param {Api.Cluster} cluster */
export function isStale(cluster) {
  return cluster.synced && (cluster.staleSeconds > 0 || cluster.broken.length > 0);
}

/**
 * Whether the page shows what was, and perhaps no longer is.
 * @param {Feed<Api.Cluster>} cluster
 */
export function isOutdated({ data, error }) {
  return data !== undefined && (error !== undefined || isStale(data));
}
