// Whose rules does Plimsoll apply, and what can it not read?

import { h } from "../core/dom.js";
import { count, duration, number } from "../core/format.js";
import { watchCluster } from "../parts/cluster.js";
import { card, facts, heading, loaded, notes, quiet, stack, table } from "../parts/layout.js";
import { badge } from "../parts/status.js";

const VERSION_SOURCES = {
  setting: "It is set in plimsoll.kubernetes-version.",
  apiServer: "The API server reports it.",
  newestKubelet: "It is that of the newest kubelet. The control plane's version is unknown, and may be newer.",
  assumed: "It is assumed, because nothing tells the version. Set plimsoll.kubernetes-version.",
};
/** @type {Record<Api.Platform["versionSupport"], [name: string, tone: Tone, meaning: string]>} */
const SUPPORT = {
  tested: ["Tested", "good", "Plimsoll's rules were compared with this version's real binaries."],
  read: ["Not tested", "warn", "Plimsoll's rules were read in this version's documentation and source, and not run."],
  unknown: ["Unknown", "unknown", "The rules of the nearest known version apply."],
};

/** @returns {Page} */
export function platform() {
  const title = "Version and provider";
  const body = loaded(watchCluster(), (data) =>
    h(
      "div.columns",
      {},
      data.platform && stack(card("Kubernetes", version(data.platform)), card("Provider", provider(data.platform))),
      stack(card("What Plimsoll cannot read", missing(data))),
    ),
  );
  return { title, content: [heading(title, "Which rules Plimsoll applies, and which inputs it lacks."), body] };
}

/** @param {Api.Platform} platform */
function version({ version: text, versionSource, versionSupport }) {
  const [name, tone, meaning] = SUPPORT[versionSupport];
  const isGuess = versionSource === "assumed" || versionSource === "newestKubelet";
  return facts([
    ["Version", [h("strong", {}, text), quiet(VERSION_SOURCES[versionSource])]],
    ["Rules", [badge(name, isGuess && tone === "good" ? "idle" : tone), quiet(meaning)]],
  ]);
}

/** @param {Api.Platform} found */
function provider(found) {
  const { provider: name, providerEvidence, admissionPlugins } = found;
  return [
    facts([
      ["Provider", name === "none" ? "None recognised, so Kubernetes' own defaults apply." : h("strong", {}, name)],
      ["Evidence", providerEvidence.length > 0 && providerEvidence.map((text) => h("p", {}, text))],
    ]),
    h("h3", {}, "Assumed of the control plane"),
    h(
      "ul",
      {},
      h("li", {}, `The node monitor grace period is ${duration(found.nodeMonitorGracePeriodSeconds)}.`),
      h("li", {}, `A zone with more than ${number(found.largeClusterSizeThreshold)} nodes counts as large.`),
      h("li", {}, `Optional admission plugins: ${admissionPlugins.join(", ") || "none"}.`),
    ),
  ];
}

/** @param {Api.Cluster} data */
function missing({ broken, unavailable, unreadable, unreadableObjects }) {
  const inputs = [...broken, ...unavailable];
  return [
    inputs.length === 0 && unreadableObjects === 0 && quiet("Plimsoll reads all of its inputs."),
    inputs.length > 0 &&
      table(inputs, ({ input }) => input, [
        ["Input", ({ input }) => h("code", {}, input), "tight"],
        ["State", (each) => (broken.includes(each) ? badge("Failing", "bad") : badge("Unavailable", "unknown"))],
        ["Why", ({ reason, effect }) => [h("p", {}, reason), effect && quiet(effect)], "prose"],
      ]),
    unreadableObjects > 0 && [
      h("h3", {}, `${count(unreadableObjects, "object")} cannot be read, and no answer counts them`),
      notes(
        unreadable.map(
          ({ kind, namespace, name, reason }) => `${kind} ${namespace ? `${namespace}/` : ""}${name}: ${reason}`,
        ),
      ),
    ],
  ];
}
