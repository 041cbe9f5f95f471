import { ApiError, get, orRefusal } from "../lib/api.js";
import { el, isolated, submitted } from "../lib/dom.js";
import { amount, expected, fromInput, moment, toInput, whole } from "../lib/format.js";
import { go, href } from "../lib/router.js";
import { bar, field, figures, heading, panel } from "../parts/widgets.js";

const ALERTED = ["fired", "part_of_story", "part_of_volume"];

/**
 * @param {string} name
 * @param {number | null} value
 * @param {(value: number) => string} spell
 * @returns {[string, string][]}
 */
const known = (name, value, spell) => (value === null ? [] : [[name, spell(value)]]);

/** @param {Query} question */
async function verdict(question) {
  /** @type {Explanation | ApiError} */
  const why = await orRefusal(get("explain", question, 4000));
  if (why instanceof ApiError) return el("p.notice.bad", `${why.message}.`);
  const alerted = why.alert !== null || ALERTED.includes(why.rule);
  return panel(
    alerted ? "It is part of an alert" : "It did not alert",
    why.from && why.to && el("span.muted", `${moment(why.from)} to ${moment(why.to)}`),
    el("p.verdict", el("b", isolated(why.term)), ": ", why.reason),
    figures([
      ...known("posts", why.post_count, whole),
      ...known("authors", why.authors, whole),
      ...known("expected", why.expected_authors, expected),
      ...known("score", why.score, amount),
      ...known("needed", why.threshold, amount),
    ]),
    why.threshold ? bar((why.score ?? 0) / why.threshold, alerted ? "alarm" : "band-0") : null,
    el(
      "div.pager",
      why.alert && el("a.button", { href: href(`alerts/${why.alert}`) }, "See the alert"),
      why.topic && el("a.button", { href: href(`topics/${why.topic}`) }, "See the story"),
      el("a.button", { href: href("search", { q: why.term }) }, "Search for it"),
    ),
  );
}

/** @type {View} */
export async function explainView({ query: { term = "", at = "", watch = "" } }) {
  const ask = submitted((values) => go(href("explain", { ...values, at: fromInput(values.at) })));
  const time = Date.parse(at);
  const when = { type: "datetime-local", step: 1, defaultValue: time ? toInput(time) : "" };
  const body = [
    heading("h1", "Why didn't this alert?"),
    el(
      "p.lead",
      "Name a word from the story, and see the rule that decided and the numbers it saw.",
    ),
    el(
      "form.row.ask",
      { key: [term, at, watch].join(), onSubmit: ask },
      field("Word", { name: "term", required: true, defaultValue: term }),
      field("When (empty for now)", { name: "at", ...when }),
      field("Within a watch", {
        name: "watch",
        placeholder: "the whole feed",
        defaultValue: watch,
      }),
      el("button.primary", "Explain"),
    ),
    term && (await verdict({ term, at, watch })),
  ];
  return { title: "Why no alert?", body };
}
