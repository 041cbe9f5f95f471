// The stories that are breaking, now or at a past time, as cards.
import { get } from "../lib/api.js";
import { el, isolated } from "../lib/dom.js";
import { expected, minute, span, whole } from "../lib/format.js";
import { href } from "../lib/router.js";
import { badges, headline, isOpen } from "./alert_list.js";
import { linkList, postList } from "./posts.js";
import { alertRates, lineChart } from "./volume.js";
import { empty, figures, heading } from "./widgets.js";

const MOST_CARDS = 6;
const KEEP = 6000; // An alert event ends it sooner.

/**
 * An event's numbers are those of its own moment. Its bursting topic has them as they stand.
 * @typedef {{event: AlertEvent, live?: Topic}} Story
 */

/** @returns {Promise<Story[]>} */
async function openNow() {
  /** @type {[AlertPage, TopicPage]} */
  const [{ alerts }, { topics }] = await Promise.all([
    get("alerts", { state: "open", limit: MOST_CARDS + 1 }, KEEP),
    get("topics/emerging", { limit: 100 }),
  ]);
  return alerts.map((event) => ({ event, live: topics.find(({ alert }) => alert === event.id) }));
}

/**
 * Each alert that was open at `at`, as it then stood.
 * @param {number} at
 * @returns {Promise<Story[]>}
 */
async function openAt(at) {
  /** @type {AlertPage} */
  const { alerts } = await get("alerts", { from: at, to: at, limit: 30 }, KEEP);
  /** @type {{events: AlertEvent[]}[]} */
  const lives = await Promise.all(alerts.map(({ id }) => get(`alerts/${id}`, {}, KEEP)));
  return lives
    .flatMap(({ events }) => events.filter(({ time }) => Date.parse(time) <= at).slice(-1))
    .filter(isOpen)
    .sort((a, b) => b.seq - a.seq)
    .map((event) => ({ event }));
}

/**
 * @param {Story} story
 * @param {{now: number, until: number}} times
 */
async function card({ event, live }, times) {
  const { label, series } = await alertRates(event, times);
  const title = headline(event);
  return el(
    "article.card",
    { key: event.id },
    el(
      "div.summary",
      badges(event),
      el("h2", { dir: "auto" }, el("a", { href: href(`alerts/${event.id}`) }, title)),
      event.label &&
        event.label !== title &&
        event.label !== event.first_label &&
        el("p.update", el("b", "New: "), isolated(event.label)),
      linkList(event.links),
      figures([
        [
          live ? "authors" : `authors by ${minute(event.time)}`,
          whole(live?.authors ?? event.authors),
        ],
        ["expected", expected(live?.expected_authors ?? event.expected_authors)],
        ["since it began", span(times.until - Date.parse(event.started))],
      ]),
      el(
        "figure",
        lineChart(label, series, { spark: true, height: 52, colour: "alarm" }),
        el("figcaption", label),
      ),
    ),
    postList(event.posts.filter((post) => !post.deleted).slice(0, 2)),
  );
}

/**
 * @param {Status} status
 * @param {number} [at]
 */
function quiet(status, at) {
  if (at) return empty("Nothing was breaking at that time.");
  if (status.warming_up) {
    return empty("Still learning what is usual.", "Until then, only a very clear story alerts.");
  }
  const why = el("a", { href: href("explain") }, "Expected an alert? Ask why there was none.");
  const over = status.source === "files" ? "as the recording ends" : "right now";
  return empty(`Nothing is breaking ${over}.`, why);
}

/**
 * @param {Status} status
 * @param {number} now The feed's time.
 * @param {number} [at]
 */
export async function breaking(status, now, at) {
  const title = at ? "Breaking then" : "Breaking now";
  if (!status.models.includes("bursts")) {
    return [heading("h1", title), empty("Alerts are off.", "Only the model bursts raises them.")];
  }
  const open = await (at ? openAt(at) : openNow());
  const cards = await Promise.all(
    open.slice(0, MOST_CARDS).map((story) => card(story, { now, until: at ?? now })),
  );
  const all = href("alerts", at ? { to: new Date(at).toISOString() } : { state: "open" });
  return el(
    "section",
    { "aria-label": title },
    heading("h1", title, open.length > MOST_CARDS && el("a", { href: all }, "More open alerts")),
    cards.length > 0 ? el("div.cards", cards) : quiet(status, at),
  );
}
