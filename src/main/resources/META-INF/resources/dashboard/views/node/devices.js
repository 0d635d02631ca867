// The devices that a node can reach through Dynamic Resource Allocation, and who holds them.

import { h } from "../../core/dom.js";
import { bytes, count, number } from "../../core/format.js";
import { card, more, notes, quiet, table } from "../../parts/layout.js";
import { firstFew, podLink } from "../../parts/links.js";
import { badge } from "../../parts/status.js";

const MAX_OPEN_DEVICES = 16;
const MAX_OPEN_ATTRIBUTES = 3;
/** @type {Map<string, Tone>} */
const TONES = new Map([
  ["Free", "idle"],
  ["Taken", "info"],
]);

/** @param {Api.NodeDetail} node */
export function devices({ devices: found }) {
  return (
    found &&
    card("Devices", [
      notes(found.warnings),
      found.drivers.map(({ driver, total, free }) => {
        const own = found.items.filter((device) => device.driver === driver);
        const state =
          free === undefined
            ? `${count(total, "device")}, of which an unknown number are free`
            : `${number(free)} of ${count(total, "device")} free`;
        return [
          h("p", {}, h("strong", {}, driver), " ", h("span.quiet", {}, state)),
          own.length > MAX_OPEN_DEVICES ? more("Each device", deviceTable(own)) : deviceTable(own),
        ];
      }),
    ])
  );
}

/** @param {Api.Device[]} all */
function deviceTable(all) {
  return table(all, ({ pool, name }) => `${pool}/${name}`, [
    ["Device", ({ name, pool, local }) => [name, !local && quiet(`Shared with other nodes, in ${pool}`)]],
    ["State", ({ state }) => badge(state, TONES.get(state))],
    ["Held by", ({ claims }) => claims.map(holder)],
    ["Properties", properties],
  ]);
}

/** @param {Api.Device["claims"][number]} claim */
function holder({ namespace, name, pods, adminAccess }) {
  return [
    firstFew(pods, (pod) => podLink(namespace, pod)),
    quiet(`ResourceClaim ${namespace}/${name}${adminAccess ? ", with admin access" : ""}`),
  ];
}

/** @param {Api.Device} device */
function properties({ attributes, capacity }) {
  const lines = [
    ...Object.entries(attributes),
    ...Object.entries(capacity).map(([name, value]) => [name, /memory$/i.test(name) ? bytes(value) : number(value)]),
  ].map(([name, value]) => h("p", {}, h("span.quiet", {}, `${name} `), String(value)));
  return lines.length > MAX_OPEN_ATTRIBUTES ? more(count(lines.length, "property", "properties"), lines) : lines;
}
