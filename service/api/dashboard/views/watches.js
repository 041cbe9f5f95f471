import { el, isolated } from "../lib/dom.js";
import { href } from "../lib/router.js";
import { rulesView } from "../parts/rule_editor.js";
import { field } from "../parts/widgets.js";

/** @type {[WatchList, string, string][]} Each list's key, name and example. */
const LISTS = [
  ["any", "Any of", "harbour, cargo ship"],
  ["all", "All of", ""],
  ["none", "None of", ""],
  ["languages", "Languages", "en, pt"],
  ["receivers", "Receivers", "all of them"],
];

// Commas part the entries, so one inside a phrase is written "\,".
const joined = (/** @type {string[]} */ entries) =>
  entries.map((entry) => entry.replaceAll(",", "\\,")).join(", ");
const parted = (/** @type {string} */ text) =>
  text
    .split(/(?<!\\),/)
    .map((entry) => entry.trim().replaceAll("\\,", ","))
    .filter(Boolean);

/** @param {Watch} watch */
function describe(watch) {
  const lists = LISTS.filter(([key]) => watch[key].length > 0);
  return [
    el("b", watch.id),
    lists.map(([key, name]) => el("p", el("span.muted", `${name} `), isolated(joined(watch[key])))),
    el(
      "p.byline",
      `sensitivity ${watch.sensitivity}`,
      el("a", { href: href("alerts", { watch: watch.id }) }, "its alerts"),
    ),
  ];
}

/** @param {Watch | undefined} watch */
function fields(watch) {
  const name = { name: "id", required: true, pattern: "[A-Za-z0-9_\\-]{1,64}" };
  const range = { type: "number", min: 0.1, max: 10, step: "any", required: true };
  return [
    !watch &&
      field("Name", { ...name, placeholder: "port-news", title: "Letters, digits, - and _" }),
    LISTS.map(([key, label, placeholder]) =>
      field(label, { name: key, placeholder, defaultValue: joined(watch?.[key] ?? []) }),
    ),
    field("Sensitivity", { name: "sensitivity", ...range, defaultValue: watch?.sensitivity ?? 1 }),
  ];
}

export const watchesView = rulesView({
  one: "watch",
  many: "watches",
  title: "Watches",
  purpose:
    "A watch follows one subject against its own baseline, so a small story is not lost in a large " +
    "feed. Put commas between words or phrases. A higher sensitivity alerts sooner, and is wrong more often.",
  describe,
  fields,
  read: (values) => ({
    id: values.id,
    sensitivity: Number(values.sensitivity),
    ...Object.fromEntries(LISTS.map(([key]) => [key, parted(values[key])])),
  }),
});
