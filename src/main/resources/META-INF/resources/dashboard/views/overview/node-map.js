// Every node, by zone.

import { h } from "../../core/dom.js";
import { resourceName, zoneName } from "../../core/format.js";
import { choices, search, toolbar } from "../../parts/filters.js";
import { card, empty, loaded } from "../../parts/layout.js";
import { badge } from "../../parts/status.js";
import { legend, MAX_NAMED_TILES, tiles } from "../../parts/tiles.js";
import { evictionRate, unhealthyCount, zoneKey } from "../../parts/zone.js";

const RESOURCES = ["cpu", "memory", "pods"];

/**
 * @param {Route} route
 * @param {Overview} feeds
 */
export function nodeMap({ query }, { nodes, zones }) {
  const states = new Map(zones.data?.items.map((zone) => [zoneKey(zone), zone]));
  const wanted = (query.find ?? "").toLowerCase();
  const map = loaded(nodes, ({ items }) => {
    const found = items.filter((node) =>
      [node.name, node.pool, node.zone].some((text) => text.toLowerCase().includes(wanted)),
    );
    const look = {
      resource: RESOURCES.find((resource) => resource === query.show),
      dense: found.length > MAX_NAMED_TILES,
    };
    const groups = [...Map.groupBy(found, zoneKey)].sort(([one], [other]) => one.localeCompare(other));
    return found.length === 0
      ? empty(wanted ? "No node, pool or zone name matches." : "There are no nodes.")
      : [legend(look), groups.map(([key, group]) => zone(key, group, states.get(key), look))];
  });
  /** @type {[string, string][]} */
  const loads = RESOURCES.map((resource) => [resource, resourceName(resource)]);
  return card(
    "Nodes",
    map,
    toolbar(search("Find a node or pool", "find"), choices("Tiles show", "show", [["", "Verdict"], ...loads])),
  );
}

/**
 * @param {string} key
 * @param {Api.Node[]} nodes
 * @param {Api.Zone | undefined} state
 * @param {import("../../parts/tiles.js").Look} look
 */
function zone(key, nodes, state, look) {
  const name = zoneName(nodes[0]);
  return h(
    "div.zone",
    { "data-key": key },
    h(
      "div.zone-head",
      {},
      h("h3", { title: nodes[0].region && `In the region ${nodes[0].region}` }, name),
      state && [
        badge(state.state),
        h("span.aside", { title: state.reason }, `${unhealthyCount(state)} · ${evictionRate(state)}`),
      ],
    ),
    tiles(key, `Nodes in ${name}`, nodes, look),
  );
}
