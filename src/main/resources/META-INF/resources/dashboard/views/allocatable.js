// What would a kubelet with these settings report?

import { card, heading, notes } from "../parts/layout.js";
import { ledger } from "../parts/ledger.js";
import { Question, row } from "../parts/question.js";

const EXAMPLE = {
  cpu: "4",
  memory: "16Gi",
  storage: "100Gi",
  kubeletConfig: "systemReserved:\n  cpu: 500m\n  memory: 1Gi\n",
  flags: "--kube-reserved=cpu=200m,memory=512Mi",
};

const PATHS = { "capacity.cpu": "cpu", "capacity.memory": "memory", "capacity.ephemeral-storage": "storage" };

/** @type {Question<Api.Ledger>} */
const question = new Question(
  EXAMPLE,
  ({ cpu, memory, storage, kubeletConfig, flags }) => {
    const capacity = { cpu: cpu.trim(), memory: memory.trim(), "ephemeral-storage": storage.trim() || undefined };
    return ["/calculations/allocatable", JSON.stringify({ capacity, kubeletConfig, flags })];
  },
  PATHS,
);

/** @returns {Page} */
export function allocatable() {
  const title = "Allocatable calculator";
  const form = question.draw({
    fields: [
      row(
        question.line("cpu", "CPU", { required: true }),
        question.line("memory", "Memory", { required: true }),
        question.line("storage", "Ephemeral storage"),
      ),
      question.text("kubeletConfig", "KubeletConfiguration", { rows: 8 }),
      question.text("flags", "Kubelet flags", { rows: 3 }),
    ],
    action: "Calculate",
    hint: "Enter a machine's capacity and its kubelet's settings, or try the example.",
    result: ({ resources, warnings }) => card("Allocatable for pods", [notes(warnings), ledger(resources)]),
  });
  return {
    title,
    content: [
      heading(title, "The allocatable that a kubelet with these settings would report. No cluster is needed."),
      form,
    ],
  };
}
