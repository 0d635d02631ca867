// Which view a URL names.

import { h } from "../core/dom.js";
import { href } from "../core/route.js";
import { heading, notes } from "../parts/layout.js";
import { allocatable } from "./allocatable.js";
import { consolidation } from "./consolidation.js";
import { enforcement } from "./enforcement.js";
import { evictions } from "./evictions.js";
import { findings } from "./findings.js";
import { fit } from "./fit.js";
import { gate } from "./gate.js";
import { history } from "./history.js";
import { node } from "./node.js";
import { overview } from "./overview.js";
import { platform } from "./platform.js";
import { pod } from "./pod.js";
import { pods } from "./pods.js";
import { pool } from "./pool.js";
import { pools } from "./pools.js";
import { swap } from "./swap.js";
import { upgrade } from "./upgrade.js";
import { whatIf } from "./what-if.js";
import { workload } from "./workload.js";
import { workloads } from "./workloads.js";

/** @type {Map<string, (route: Route) => Page>} */
const CLUSTER_VIEWS = new Map([
  ["", overview],
  ["nodes/*", node],
  ["evictions", evictions],
  ["pods", pods],
  ["pods/*/*", pod],
  ["findings", findings],
  ["fit", fit],
  ["what-if", whatIf],
  ["pools", pools],
  ["pools/*", pool],
  ["workloads", workloads],
  ["workloads/*/*/*", workload],
  ["history", history],
  ["enforcement", enforcement],
  ["gate", gate],
  ["upgrade", upgrade],
  ["consolidation", consolidation],
  ["platform", platform],
]);
const CALCULATORS = new Map([
  ["allocatable", allocatable],
  ["swap", swap],
]);

/**
 * @param {Route} route
 * @param {Feed<Api.Cluster>} cluster
 * @returns {Page}
 */
export function viewOf(route, cluster) {
  const pattern = route.segments.map((segment, index) => (index === 0 ? segment : "*")).join("/");
  const view = CLUSTER_VIEWS.get(pattern);
  if (view) {
    return cluster.data?.synced ? view(route) : waiting(cluster);
  }
  return (CALCULATORS.get(pattern) ?? notFound)();
}

/**
 * @param {Feed<Api.Cluster>} cluster
 * @returns {Page}
 */
function waiting({ data, error }) {
  if (!data) {
    return { title: "Connecting", content: !error && h("p.empty.loading", {}, "Loading…") };
  }
  const title = "Waiting for the cluster";
  const reasons = Map.groupBy(data.broken, ({ reason }) => reason);
  return {
    title,
    content: [
      heading(title, "Plimsoll must first read all nodes and pods. This page will then update automatically."),
      notes([...reasons].map(([reason, inputs]) => `${inputs.map(({ input }) => input).join(", ")}: ${reason}`)),
    ],
  };
}

/** @returns {Page} */
function notFound() {
  const title = "There is no such page";
  return { title, content: heading(title, h("a", { href: href("/") }, "Go to the overview")) };
}
