// Asks for a token, in place of any view.

import { h } from "../core/dom.js";
import { lastRefusal, unlock } from "../core/token.js";
import { notes, quiet } from "../parts/layout.js";

/** @returns {Page} */
export function signIn() {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    unlock(String(new FormData(event.currentTarget).get("token")).trim());
  };
  const input = h("input", {
    type: "password",
    name: "token",
    required: true,
    autocomplete: "off",
    // Other characters are not valid in an HTTP header.
    pattern: "\\s*[!-~]+\\s*",
    title: "A token has no spaces, and only ASCII characters.",
  });
  const content = h(
    "form.card.sign-in",
    { onsubmit },
    h("h1", {}, "Sign in"),
    h(
      "p",
      {},
      "Paste the token of a user or ServiceAccount with the ClusterRole ",
      h("code", {}, "plimsoll-viewer"),
      ".",
    ),
    h("pre", {}, "kubectl create token <service-account>"),
    lastRefusal() && h("div", { role: "alert" }, notes([lastRefusal()], "bad")),
    h("label.field", {}, h("span", {}, "Token"), input),
    h("button.primary", { type: "submit" }, "Sign in"),
    quiet("The token is kept for this tab only, and is sent only to Plimsoll."),
  );
  return { title: "Sign in", content };
}
