import { hasToken, setToken } from "../lib/api.js";
import { el, submitted } from "../lib/dom.js";
import { field } from "./widgets.js";

/**
 * @param {string} label
 * @param {(token: string) => void} use
 */
export function tokenForm(label, use) {
  return el(
    "form.row",
    { onSubmit: submitted(({ token }) => use(token)) },
    field(label, {
      name: "token",
      type: "password",
      required: true,
      autocomplete: "current-password",
    }),
    el("button.primary", "Sign in"),
  );
}

/**
 * @param {import("../lib/api.js").ApiError} refusal
 * @returns {Page}
 */
export function signIn(refusal) {
  const reason = refusal.status === 401 ? "That token is not valid" : refusal.message;
  const body = el(
    "section.panel.narrow",
    el("h1", "Sign in"),
    el("p.muted", "This service needs its read or admin token. It stays in this tab."),
    hasToken() && el("p.notice.bad", { role: "alert" }, `${reason}.`),
    tokenForm("Token", setToken),
  );
  return { title: "Sign in", body };
}
