// Small pieces that many views use.
import { el, isolated } from "../lib/dom.js";
import { clock, moment } from "../lib/format.js";
import { href, varied } from "../lib/router.js";

/**
 * @param {string} title
 * @param {Content} aside It stands opposite the title.
 * @param {...Content} content
 */
export function panel(title, aside, ...content) {
  return el("section.panel", { "aria-label": title }, heading("h2", title, aside), ...content);
}

/**
 * @param {"h1" | "h2"} level
 * @param {Content} title
 * @param {Content} [aside]
 */
export const heading = (level, title, aside) => el("div.heading", el(level, title), aside);

/**
 * @param {string} what
 * @param {Content} [advice]
 */
export const empty = (what, advice) => el("div.empty", el("p", what), el("p.muted", advice));

/**
 * @param {string} label
 * @param {Record<string, unknown>} attributes
 */
export const field = (label, attributes) =>
  el("label.field", label, el("input", { dir: "auto", ...attributes }));

/** @param {string} time The date shows on hover. */
export const timeOfDay = (time) => el("time", { dateTime: time, title: moment(time) }, clock(time));

/** @param {[string, Content][]} pairs A name and its value. */
export function figures(pairs) {
  return el(
    "dl.figures",
    pairs.map(([name, value]) => el("div", el("dt", name), el("dd", value))),
  );
}

/** @param {string[]} terms */
export function termChips(terms) {
  return el(
    "ul.chips",
    terms.map((q) => el("li", el("a", { href: href("search", { q }) }, isolated(q)))),
  );
}

/**
 * Links that each set one parameter of this view, and go back to its first page.
 * @param {string} parameter
 * @param {string[]} values
 * @param {string} chosen
 */
export function choices(parameter, values, chosen) {
  const links = values.map((value) => {
    const address = varied({ [parameter]: value, offset: null, before: null });
    return el("a", { href: address, "aria-current": value === chosen }, value);
  });
  return values.length > 1 && el("div.choices", { role: "group", "aria-label": parameter }, links);
}

/**
 * @param {Route} route
 * @param {number} size
 * @param {number | null} next
 */
export function offsetPager(route, size, next) {
  const offset = Number(route.query.offset ?? 0);
  return el(
    "div.pager",
    offset > 0 &&
      el("a.button", { href: varied({ offset: Math.max(0, offset - size) }) }, "Previous"),
    next !== null && el("a.button", { href: varied({ offset: next }) }, "Next"),
  );
}

/**
 * @param {number} part From 0 to 1.
 * @param {string} [colour] The name of one in style/base.css.
 */
export function bar(part, colour = "other") {
  const style = { width: `${Math.min(part, 1) * 100}%`, background: `var(--${colour})` };
  return el("span.bar", el("span", { style }));
}
