// Will these manifests fit, where, and why not?

import { withQuery } from "../core/api.js";
import { fitResult } from "../parts/fit-result.js";
import { heading } from "../parts/layout.js";
import { Question } from "../parts/question.js";

const EXAMPLE = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: example
spec:
  replicas: 3
  selector:
    matchLabels: {app: example}
  template:
    metadata:
      labels: {app: example}
    spec:
      containers:
        - name: app
          image: example/app:1.0
          resources:
            requests: {cpu: 2, memory: 4Gi}
`;

/** @type {Question<Api.Placements>} */
const question = new Question({ manifests: EXAMPLE, namespace: "default", explain: "on" }, (values) => [
  withQuery("/placements", {
    namespace: values.namespace.trim(),
    explain: "explain" in values,
    maxReplicas: "maxReplicas" in values,
    autoscale: "autoscale" in values,
  }),
  values.manifests,
]);

/** @returns {Page} */
export function fit() {
  const title = "Will it fit?";
  const form = question.draw({
    fields: [
      question.text("manifests", "Manifests", { rows: 18, placeholder: "YAML or JSON", required: true }),
      question.line("namespace", "Default namespace", { placeholder: "for objects that set none" }),
      question.tick("explain", "Show the result for each node"),
      question.tick("maxReplicas", "Find the maximum number of replicas that fit"),
      question.tick("autoscale", "Let node pools scale up"),
    ],
    action: "Check the fit",
    hint: "Paste the manifests that you would pass to kubectl apply, or try the example.",
    result: fitResult,
  });
  return {
    title,
    content: [
      heading(title, "Where the scheduler would put each replica, or why it cannot. Nothing is applied."),
      form,
    ],
  };
}
