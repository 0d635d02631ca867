// The verdict that a pipeline would get, on the cluster or on manifests.

import { withQuery } from "../core/api.js";
import { h } from "../core/dom.js";
import { count } from "../core/format.js";
import { watchCluster } from "../parts/cluster.js";
import { located } from "../parts/fit-result.js";
import { card, heading, more, notes, quiet } from "../parts/layout.js";
import { Question, row } from "../parts/question.js";
import { entry, outcome, toneOf } from "../parts/status.js";

const CHECKS = new Map([
  ["source", "Trustworthy data"],
  ["readyNodes", "Ready nodes"],
  ["zones", "Zones"],
  ["freeCapacity", "Free capacity"],
  ["apply", "kubectl apply"],
  ["fit", "Fit and rollout"],
  ["admission", "Admission"],
  ["findings", "Findings"],
  ["survive", "Survival"],
]);
/** Each is also a query parameter of that name. */
const LINES = [
  "namespace",
  "minReadyPercent",
  "minFreePercent",
  "survive",
  "failOn",
  "labelSelector",
  "skip",
  "maxAgeSeconds",
];
const TICKS = ["autoscale", "allowUnchecked", "allowSample"];

/** The request behind the answer that is shown. */
let asked = "";

/** @type {Question<Api.Gate>} */
const question = new Question({ allowSample: "on" }, (values) => {
  const url = withQuery("/gate", {
    ...Object.fromEntries(LINES.map((name) => [name, values[name]?.trim()])),
    ...Object.fromEntries(TICKS.map((name) => [name, name in values || undefined])),
    scope: "scope" in values ? "change" : undefined,
  });
  const body = values.manifests.trim() ? values.manifests : undefined;
  asked = `${body ? "POST" : "GET"} /api/v1${url}`;
  return [url, body];
});

/** @returns {Page} */
export function gate() {
  const form = question.draw({
    fields: fields(watchCluster().data?.source),
    action: "Run the checks",
    hint: "Run the checks on the cluster as it is, or paste manifests to check a deploy too.",
    result,
  });
  const lead = "The verdict that a pipeline would get before it deploys. Nothing is applied.";
  return { title: "Gate", content: [heading("Gate", lead), form] };
}

/** @param {Api.Cluster["source"] | undefined} source */
function fields(source) {
  return [
    question.text("manifests", "Manifests", {
      rows: 8,
      placeholder: "Empty, to check only the cluster",
    }),
    question.line("namespace", "Namespace", { placeholder: "for objects that do not set one" }),
    row(
      question.line("minReadyPercent", "Minimum of ready nodes, in %", { inputmode: "decimal" }),
      question.line("minFreePercent", "Minimum of free CPU and memory, in %", { inputmode: "decimal" }),
    ),
    row(
      question.select("survive", "Pods must survive", [
        ["", "Do not check"],
        ["node", "Any node's loss"],
        ["zone", "Any zone's loss"],
        ["drain", "Any node's drain"],
      ]),
      question.select("failOn", "Fail on findings", [
        ["", "Manifests' errors"],
        ["error", "Errors"],
        ["warning", "Warnings or worse"],
        ["info", "Any"],
      ]),
    ),
    row(
      question.line("labelSelector", "Node selector", { placeholder: "all nodes" }),
      question.line("skip", "Checks to skip", { placeholder: "such as zones" }),
    ),
    source === "snapshot" &&
      question.line("maxAgeSeconds", "Maximum age of the snapshot, in seconds", { placeholder: "3600" }),
    question.tick("scope", "Judge only what the manifests cause"),
    question.tick("autoscale", "Let node pools scale up"),
    question.tick("allowUnchecked", "Accept what cannot be evaluated"),
    source === "sample" && question.tick("allowSample", "Accept the sample as a source"),
  ];
}

/** @param {Api.Gate} report */
function result(report) {
  const { checks, skipped, warnings, notChecked, skippedObjects } = report;
  const withoutPods = skippedObjects.map(({ kind, name, reason }) => `${kind} ${name}: ${reason}`);
  return [
    headline(report),
    card("Checks", h("ol.entries", {}, checks.map(check), skipped.map(skippedCheck))),
    notes(warnings.map(located)),
    notChecked.length > 0 && card("Not checked", notes(notChecked.map(located), "unknown")),
    withoutPods.length > 0 &&
      more(`No pods were placed for ${count(withoutPods.length, "object")}`, notes(withoutPods, "info")),
    quiet(["A pipeline gets this verdict from ", h("code", {}, asked)]),
  ];
}

/**
 * A pass is green only if nothing was left out of it.
 * @param {Api.Gate} report
 */
function headline({ verdict, source, checks, skipped, warnings, notChecked }) {
  if (verdict !== "Pass") {
    const title = verdict === "Fail" ? "Fail" : "Unknown, so the gate does not pass";
    const names = checks.filter((each) => each.verdict !== "Pass").map(({ name }) => checkName(name));
    return outcome(toneOf(verdict), title, `Not passed: ${names.join(", ")}.`);
  }
  const failing = checks.filter(({ preexisting }) => preexisting).length;
  const limits = [
    failing > 0 && `${count(failing, "check fails", "checks fail")} without the manifests too.`,
    skipped.length > 0 && `${count(skipped.length, "check was", "checks were")} skipped.`,
    warnings.length > 0 && `It has ${count(warnings.length, "warning")}.`,
    (notChecked.length > 0 || asked.includes("allowUnchecked")) && "Not everything was checked.",
    source !== "cluster" && `It is about the ${source}, not a live cluster.`,
  ].filter(Boolean);
  return limits.length > 0
    ? outcome("warn", "Pass, with limits", limits.join(" "))
    : outcome("good", "Pass", `All ${checks.length} checks pass.`);
}

/** @param {Api.GateCheck} each */
function check({ name, verdict, message, details, causes, preexisting }) {
  const tone = preexisting ? "warn" : toneOf(verdict);
  const byMessage = new Map(causes?.map((cause) => [cause.message, cause]));
  /** @param {string} text */
  const withLine = (text) => located(byMessage.get(text) ?? { message: text });
  return entry(
    {
      key: name,
      tone,
      title: checkName(name),
      aside: [`${preexisting ? "Fails already" : verdict} · `, h("code", {}, name)],
    },
    h("p", {}, withLine(message)),
    details.map((text) => quiet(withLine(text))),
  );
}

/** @param {string} name */
function skippedCheck(name) {
  return entry({ key: name, tone: "idle", title: checkName(name), aside: ["Skipped · ", h("code", {}, name)] });
}

/** @param {string} name */
const checkName = (name) => CHECKS.get(name) ?? name;
