// The order in which a node's kubelet would stop its pods when the machine shuts down.

import { h } from "../../core/dom.js";
import { count, duration, number } from "../../core/format.js";
import { card, notes, quiet } from "../../parts/layout.js";
import { firstFew, podLink } from "../../parts/links.js";

const MAX_PODS = 8;

/** @param {Api.NodeDetail} node */
export function shutdownOrder({ gracefulShutdown: shutdown }) {
  if (!shutdown?.enabled) {
    const why = shutdown
      ? "Graceful node shutdown is off, so the kubelet does not stop the pods before the machine shuts down."
      : "The kubelet's settings are unknown, and so is whether it stops the pods before the machine shuts down.";
    return card("Shutdown", quiet(why));
  }
  return card("Shutdown", [
    shutdown.order.length > 0
      ? h("ol.timeline", {}, shutdown.order.map(group))
      : quiet("No pod is known on this node."),
    notes(shutdown.unchecked, "unknown"),
  ]);
}

/**
 * @param {Api.ShutdownGroup} each
 * @param {number} index
 */
function group({ priority, gracePeriodSeconds, startsBySeconds, pods }, index) {
  const cut = pods.filter(({ cutShort }) => cutShort);
  const others = pods.filter(({ cutShort }) => !cutShort);
  /** @param {Api.ShutdownGroup["pods"][number]} pod */
  const link = ({ namespace, name }) => podLink(namespace, name);
  return h(
    "li",
    {},
    h("span.when", {}, index === 0 ? "At once" : `By +${duration(startsBySeconds)}`),
    h(
      "div",
      {},
      h("strong", {}, `${count(pods.length, "pod gets", "pods get")} up to ${duration(gracePeriodSeconds)}`),
      priority > 0 && h("span.quiet", {}, ` · priority from ${number(priority)}`),
      firstFew(others, link, MAX_PODS),
      notes(
        cut.map((pod) => [link(pod), ` asks for ${duration(pod.terminationGracePeriodSeconds)}, and is cut short.`]),
      ),
    ),
  );
}
