// Will replacing a pool's nodes, wave by wave, get through?

import { ApiError } from "../core/api.js";
import { count, duration } from "../core/format.js";
import { drainBlockers, impacts } from "../parts/disruption.js";
import { card, heading, notEvaluated, notes } from "../parts/layout.js";
import { outcome } from "../parts/status.js";
import { nodeFields, PlanForms } from "./plans/form.js";
import { waves } from "./plans/waves.js";

/** @type {PlanForms<Api.Upgrade>} */
const forms = new PlanForms(({ pool, labelSelector, maxSurge, maxUnavailable }) => {
  if (!pool && !labelSelector) {
    throw new ApiError(400, "pool: choose one, or enter a node selector.");
  }
  const settings = { pool, labelSelector, maxSurge: size(maxSurge), maxUnavailable: size(maxUnavailable) };
  return ["/plans/upgrade", JSON.stringify(settings)];
});

/** @param {string | undefined} text a count or a percentage */
const size = (text) => (text && /^\d+$/.test(text) ? Number(text) : text);

/**
 * @param {Route} route
 * @returns {Page}
 */
export function upgrade({ query: { pool = "" } }) {
  const title = "Plan an upgrade";
  const form = forms.draw(pool, (question) =>
    question.draw({
      fields: [
        nodeFields(question),
        question.line("maxSurge", "Max surge", { placeholder: "1, or a percentage" }),
        question.line("maxUnavailable", "Max unavailable", { placeholder: "0, or a percentage" }),
      ],
      action: "Simulate the upgrade",
      hint: "Choose a pool, to see its waves and what would block them.",
      result,
    }),
  );
  const lead = "Simulate replacing the nodes of a pool, wave by wave. The cluster is not changed.";
  return { title, content: [heading(title, lead), form] };
}

/** @param {Api.Upgrade} plan */
function result(plan) {
  const { completes, nodes, drainSeconds, blockers, workloads } = plan;
  const time =
    completes &&
    drainSeconds > 0 &&
    ` The drains take ${duration(drainSeconds)}, plus the time to create and delete machines.`;
  return [
    outcome(...headline(plan), [`${count(nodes, "node")} in ${count(plan.waves.length, "wave")}.`, time]),
    notes(plan.warnings),
    card("Waves", waves(plan)),
    blockers.length > 0 && card("What blocks it", drainBlockers(blockers)),
    workloads.length > 0 && card("Ready replicas", impacts(plan)),
    notEvaluated(plan.unchecked),
  ];
}

/**
 * @param {Api.Upgrade} plan
 * @returns {[Tone, string]}
 */
function headline({ survives, outcome: worst, waves: all, outages, unchecked, warnings }) {
  const hangs = all.findIndex(({ completes }) => !completes);
  if (hangs >= 0) {
    return ["bad", `The upgrade hangs in wave ${hangs + 1}`];
  }
  if (!survives) {
    return ["bad", "Some pods do not run again"];
  }
  if (worst === "PodsLost") {
    return ["bad", "Pods without a controller are lost"];
  }
  if (outages.length > 0) {
    return ["bad", `${count(outages.length, "workload")} would have an outage`];
  }
  return unchecked.length + warnings.length > 0
    ? ["warn", "The upgrade completes, under the assumptions below"]
    : ["good", "The upgrade completes"];
}
