// What is left in each of a node's NUMA zones.

import { h } from "../../core/dom.js";
import { amount, resourceName } from "../../core/format.js";
import { card, facts, notes, quiet } from "../../parts/layout.js";
import { gauge } from "../../parts/meter.js";

/** Under these the kubelet refuses a pod that it cannot align. */
const STRICT_POLICIES = ["restricted", "single-numa-node"];

/** @param {Api.NodeDetail} node */
export function numaZones({ numa, topology }) {
  const policy = numa?.policy ?? topology?.topologyManagerPolicy;
  const scope = numa?.scope ?? topology?.topologyManagerScope;
  const isStrict = STRICT_POLICIES.includes(policy ?? "");
  return (
    (numa || isStrict) &&
    card("NUMA zones", [
      facts([
        ["Topology policy", [policy ?? "Unknown", scope && `, for each ${scope}`]],
        ["CPU policy", topology?.cpuManagerPolicy],
      ]),
      numa
        ? h("div.numa", {}, numa.zones.map(zone))
        : notes(["The node has no NodeResourceTopology that Plimsoll can read, so its zones are unknown."], "unknown"),
      isStrict &&
        quiet("The kubelet refuses a pod that it cannot align with the zones, even if the node as a whole has room."),
    ])
  );
}

/** @param {Api.NumaZone} each */
function zone({ name, resources }) {
  return h(
    "div",
    { role: "group", "aria-label": name },
    h("h3", {}, name),
    Object.entries(resources).map(([resource, { allocatable, available }]) => [
      h(
        "p",
        {},
        h("span.quiet", {}, `${resourceName(resource)} `),
        `${amount(resource, available)} free of ${amount(resource, allocatable)}`,
      ),
      gauge("", allocatable > 0 ? 1 - available / allocatable : 0),
    ]),
  );
}
