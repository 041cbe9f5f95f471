import { el, isolated } from "../lib/dom.js";
import { rulesView } from "../parts/rule_editor.js";
import { field } from "../parts/widgets.js";

export const mutesView = rulesView({
  one: "mute",
  many: "mutes",
  title: "Mutes",
  purpose:
    "A muted word, phrase or site is not counted or shown as a term. A muted author's posts are skipped.",
  describe: (/** @type {Mute} */ { term, author }) =>
    el("p", el("span.muted", term ? "Word " : "Author "), el("b", isolated(term ?? author ?? ""))),
  fields: (mute, { query }) => [
    field("Word", { name: "term", defaultValue: (mute ?? query).term ?? "" }),
    field("Or an author's id", { name: "author", defaultValue: (mute ?? query).author ?? "" }),
  ],
  read: ({ term, author }) => ({ term, author }),
});
