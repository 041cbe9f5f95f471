import { get } from "../lib/api.js";
import { el, isolated } from "../lib/dom.js";
import { amount, expected, moment, percent, span, whole } from "../lib/format.js";
import { href } from "../lib/router.js";
import { badges, evidenceInWords, headline, isOpen } from "../parts/alert_list.js";
import { linkList, postList } from "../parts/posts.js";
import { alertRates, lineChart } from "../parts/volume.js";
import { figures, heading, panel, termChips, timeOfDay } from "../parts/widgets.js";

/** @param {AlertEvent} event */
function caution({ state, coordinated, copy_share, top_author_share }) {
  const campaign =
    `It looks coordinated: ${percent(copy_share)} of its posts are copies, ` +
    `and three authors wrote ${percent(top_author_share)}.`;
  return [
    state === "retracted" && el("p.notice.bad", "Retracted: the posts behind it are gone."),
    coordinated && el("p.notice.warn", campaign),
  ];
}

/** @param {AlertEvent} event */
function step(event) {
  return panel(
    event.state[0].toUpperCase() + event.state.slice(1),
    el("span.muted", timeOfDay(event.time), ` · ${evidenceInWords(event)}`),
    el("h3", { dir: "auto" }, event.headline || event.label),
    termChips(event.terms),
    linkList(event.links),
    postList(event.posts, { mutable: true }),
  );
}

/** @type {View} */
export async function alertView(route, status) {
  /** @type {{events: AlertEvent[]}} */
  const { events } = await get(`alerts/${route.id}`);
  const [first, last] = [events[0], events[events.length - 1]];
  const now = Date.parse(status.time ?? last.time);
  const { label, series } = await alertRates(first, {
    now,
    until: isOpen(last) ? now : Date.parse(last.time),
  });
  const fired = Date.parse(first.time);
  const title = headline(events.filter((event) => event.headline).pop() ?? last);
  const body = [
    caution(last),
    el("p.kicker", badges(last), `Alert ${last.id} · began ${moment(first.started)}`),
    heading(
      "h1",
      isolated(title),
      el(
        "div.row",
        el("a.button", { href: href(`topics/${last.topic}`) }, "See its topic"),
        el("a.button", { href: href("", { at: first.time }) }, "See that moment"),
      ),
    ),
    figures([
      ["authors when it fired", whole(first.authors)],
      ["expected", expected(first.expected_authors)],
      ["score", amount(first.score)],
      ["from first post to alert", span(fired - Date.parse(first.started))],
    ]),
    panel(
      label,
      el("span.muted", "The upright line marks the alert."),
      lineChart(label, series, { colour: "alarm", mark: fired }),
    ),
    events.map(step).reverse(),
  ];
  return { title, body };
}
