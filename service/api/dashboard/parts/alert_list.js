import { el, isolated } from "../lib/dom.js";
import { counted, day, expected, minute, percent } from "../lib/format.js";
import { href } from "../lib/router.js";

/** @param {AlertEvent} event */
export const isOpen = (event) => event.state === "firing" || event.state === "escalated";

/** @param {AlertEvent} event A mute can leave an alert with no words. */
export const headline = (event) =>
  event.headline || event.first_label || event.label || "Muted story";

/** @param {Evidence} evidence */
export const evidenceInWords = (evidence) =>
  `${counted(evidence.authors, "author")}, ${expected(evidence.expected_authors)} expected`;

/** @param {AlertEvent} event */
export function badges(event) {
  return el(
    "span.badges",
    el(`span.badge.${event.state}`, event.state),
    el(event.severity === "major" ? "span.badge.warn" : "span.badge", event.severity),
    el(
      "span.badge",
      { title: "The chance that it is news" },
      `${percent(event.confidence)} confidence`,
    ),
    event.watch && el("span.badge", "watch: ", isolated(event.watch)),
    event.coordinated && el("span.badge.warn", "coordinated"),
    event.delayed && el("span.badge", "delayed"),
  );
}

/**
 * The API orders alerts by their latest event. A reader looks for them by when they began.
 * @param {AlertEvent[]} alerts
 * @param {number} [most]
 */
export function alertList(alerts, most) {
  const latest = [...alerts].sort((a, b) => b.started.localeCompare(a.started)).slice(0, most);
  const row = (/** @type {AlertEvent} */ event) =>
    el(
      "li",
      { key: event.id },
      el("time", { dateTime: event.started }, el("b", minute(event.started)), day(event.started)),
      el(
        "div.words",
        el("a.label", { href: href(`alerts/${event.id}`), dir: "auto" }, headline(event)),
        el(
          "p.byline",
          badges(event),
          `${isOpen(event) ? `at ${minute(event.time)}: ` : ""}${evidenceInWords(event)}`,
        ),
      ),
      el(
        "p.example",
        { dir: "auto" },
        event.posts.find(({ text }) => text && text !== event.headline)?.text,
      ),
    );
  return el("ol.alerts", latest.map(row));
}
