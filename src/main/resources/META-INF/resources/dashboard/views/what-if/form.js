// The what-if's fields, and the request that is made of them.

import { ApiError } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { watch } from "../../core/feeds.js";
import { count, zoneName } from "../../core/format.js";
import { loaded, quiet } from "../../parts/layout.js";
import { row } from "../../parts/question.js";

const ZONE_FIELD = "zone:";
const NEW_NODE_FIELDS = ["like", "count", "cpu", "memory", "labels", "taints"];
const KUBELET_FIELDS = ["labelSelector", "kubeletConfig", "flags"];

/** The field behind each path that an error of the API may start with. */
export const PATHS = {
  "addNodes asks for": "count",
  addNodes: "like",
  "addNodes[0].count": "count",
  "addNodes[0].allocatable.cpu": "cpu",
  "addNodes[0].allocatable.memory": "memory",
  "addNodes[0].labels": "labels",
  "addNodes[0].taints": "taints",
  reconfigure: "labelSelector",
  "reconfigure[0]": "kubeletConfig",
  ...Object.fromEntries(KUBELET_FIELDS.map((name) => [`reconfigure[0].${name}`, name])),
};

/** @param {import("../../parts/question.js").Question<Api.Simulation>} question */
export function fields(question) {
  /** @param {Api.Zones} zones */
  const zoneTicks = ({ items }) =>
    [...Map.groupBy(items, ({ zone }) => zone)].map(([zone, alike]) => {
      const size = alike.reduce((total, each) => total + each.size, 0);
      return question.tick(ZONE_FIELD + zone, [zoneName({ zone }), " ", h("span.quiet", {}, count(size, "node"))]);
    });
  /**
   * It starts open if it has a value, so that no change is hidden.
   * @param {string} title
   * @param {string[]} names
   * @param {Content[]} content
   */
  const section = (title, names, ...content) =>
    h("details.section", { open: anyOf(question.values, names) }, h("summary", {}, title), h("div", {}, content));
  return [
    h("fieldset", {}, h("legend", {}, "Lose zones"), loaded(watch("/zones"), zoneTicks)),
    question.line("loseNodes", "Lose nodes", { placeholder: "names, separated by commas" }),
    question.line("drainNodes", "Drain nodes", { placeholder: "names, separated by commas" }),
    section(
      "Add nodes",
      NEW_NODE_FIELDS,
      row(
        question.line("like", "Node to copy", { placeholder: "its name" }),
        question.line("count", "Number of nodes", { placeholder: "1", inputmode: "numeric" }),
      ),
      quiet("The fields below change the copy. Without a node to copy, give at least the CPU and the memory."),
      row(
        question.line("cpu", "Allocatable CPU", { placeholder: "such as 15" }),
        question.line("memory", "Allocatable memory", { placeholder: "such as 58Gi" }),
      ),
      question.line("labels", "Labels", { placeholder: "key=value, separated by commas" }),
      question.line("taints", "Taints", { placeholder: "such as key=value:NoSchedule" }),
    ),
    section(
      "Reconfigure kubelets",
      KUBELET_FIELDS,
      question.line("labelSelector", "Node selector", { placeholder: "a label selector; empty for all nodes" }),
      question.text("kubeletConfig", "KubeletConfiguration", {
        rows: 4,
        placeholder: "systemReserved:\n  memory: 2Gi",
      }),
      question.line("flags", "Kubelet flags", { placeholder: "such as --max-pods=64" }),
    ),
    section(
      "Apply manifests first",
      ["manifests"],
      question.text("manifests", "Manifests", { rows: 8, placeholder: "YAML or JSON" }),
      question.line("namespace", "Default namespace", { placeholder: "default" }),
    ),
    question.tick("autoscale", "Let node pools scale up"),
    question.tick("nodesDeleted", "The lost nodes' Node objects are deleted"),
    question.tick("outOfService", "The lost nodes get the out-of-service taint"),
  ];
}

/**
 * @param {Record<string, string>} values
 * @returns {[string, string]}
 */
export function request(values) {
  /** @param {string} name */
  const given = (name) => values[name].trim() || undefined;
  const changes = {
    loseZones: Object.keys(values)
      .filter((name) => name.startsWith(ZONE_FIELD))
      .map((name) => name.slice(ZONE_FIELD.length)),
    loseNodes: listed(values.loseNodes),
    drainNodes: listed(values.drainNodes),
    addNodes: anyOf(values, NEW_NODE_FIELDS) ? [newNodes(given)] : [],
    reconfigure: anyOf(values, KUBELET_FIELDS)
      ? [{ labelSelector: given("labelSelector"), kubeletConfig: values.kubeletConfig, flags: values.flags }]
      : [],
  };
  if (Object.values(changes).every((list) => list.length === 0)) {
    throw new ApiError(400, "Pick a zone, or enter nodes to lose, drain, add or reconfigure.");
  }
  // The manifests are not trimmed, which would shift their line numbers.
  const manifests = given("manifests") && { manifests: values.manifests, namespace: given("namespace") };
  const options = Object.fromEntries(
    ["autoscale", "nodesDeleted", "outOfService"].map((name) => [name, name in values]),
  );
  if (options.nodesDeleted && options.outOfService) {
    throw new ApiError(400, "A deleted Node has no taints. Choose either the deletion or the out-of-service taint.");
  }
  return ["/simulations", JSON.stringify({ ...changes, ...manifests, ...options })];
}

/** @param {(name: string) => string | undefined} given */
function newNodes(given) {
  if (!given("like") && !(given("cpu") && given("memory"))) {
    throw new ApiError(400, "like: enter a node's name, or else both the allocatable CPU and memory.");
  }
  const size = given("count") ?? "1";
  return {
    like: given("like"),
    count: /^\d+$/.test(size) ? Number(size) : size,
    allocatable: { cpu: given("cpu"), memory: given("memory") },
    labels: Object.fromEntries(listed(given("labels")).map(keyAndValue)),
    taints: given("taints") && listed(given("taints")).map(taint),
  };
}

/** @param {string} text as kubectl takes it: `key=value:effect` or `key:effect` */
function taint(text) {
  const [pair, effect] = text.split(/:(.*)/);
  const [key, value] = keyAndValue(pair);
  return { key, value, effect };
}

/** @param {string} text */
function keyAndValue(text) {
  const [key, value = ""] = text.split(/=(.*)/);
  return [key, value];
}

const listed = (text = "") => text.split(/[\s,]+/).filter(Boolean);

/**
 * @param {Record<string, string>} values
 * @param {string[]} names
 */
const anyOf = (values, names) => names.some((name) => values[name]?.trim());
