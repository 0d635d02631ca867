// The pieces that the plans' pictures are made of.

import { h, svg } from "../../core/dom.js";
import { nodeHref, workloadLink } from "../../parts/links.js";
import { badge, icon } from "../../parts/status.js";

/**
 * @param {string} name
 * @param {Tone} [tone] only for a node with trouble
 */
export function nodeBox(name, tone) {
  return h(
    "a.box",
    { href: nodeHref(name), "data-key": name, "data-tone": tone },
    tone && icon(tone),
    h("span", {}, name),
  );
}

/**
 * A bar of equal cells. It is hidden from screen readers, since the text beside it says the same.
 * @param {{tone: Tone, title: string}[]} cells
 */
export function strip(cells) {
  const width = 100 / cells.length;
  return svg(
    "svg.cells",
    { "aria-hidden": "true", "data-dense": cells.length > 80 },
    cells.map(({ tone, title }, index) =>
      svg(
        "rect",
        { x: `${(index * width).toFixed(3)}%`, width: `${width.toFixed(3)}%`, height: "100%", "data-tone": tone },
        svg("title", {}, title),
      ),
    ),
  );
}

/** @param {Api.Simulation["outages"]} outages */
export function outageList(outages) {
  return outages.map(({ namespace, owner }) =>
    h(
      "p.outage",
      {},
      badge("Outage", "bad"),
      " ",
      workloadLink(namespace, owner),
      h("span.quiet", {}, ` in ${namespace}`),
    ),
  );
}
