// Plimsoll's verdict on a node beside kubectl's, where they differ.

import { h } from "../../core/dom.js";
import { card, quiet } from "../../parts/layout.js";
import { signalMessage } from "../../parts/mentions.js";
import { badge } from "../../parts/status.js";

/**
 * @param {Api.NodeDetail} node
 * @param {Api.Readiness | undefined} readiness
 */
export function differingVerdicts({ verdict, failing, conditions }, readiness) {
  const ready = conditions.find(({ type }) => type === "Ready");
  if (verdict !== "NotReady" || ready?.status !== "True") {
    return null;
  }
  const failures = readiness?.signals.filter(({ status }) => status === "Fail");
  const why = failures?.map((signal) => h("p", {}, h("strong", {}, `${signal.name}: `), signalMessage(signal)));
  return card(
    "kubectl shows this node as Ready",
    h(
      "div.verdicts",
      {},
      h(
        "div",
        {},
        h("h3", {}, h("code", {}, "kubectl get nodes"), " ", badge("Ready")),
        quiet("kubectl shows only the node's Ready condition, which is True."),
      ),
      h(
        "div",
        {},
        h("h3", {}, "Plimsoll ", badge(verdict)),
        quiet("Plimsoll also checks whether pods can work on the node. This fails:"),
        why ?? failing.join(", "),
      ),
    ),
  );
}
