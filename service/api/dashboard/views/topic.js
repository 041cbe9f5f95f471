import { get } from "../lib/api.js";
import { el, isolated } from "../lib/dom.js";
import { moment, percent, whole } from "../lib/format.js";
import { href } from "../lib/router.js";
import { postList } from "../parts/posts.js";
import { historyRates, lineChart } from "../parts/volume.js";
import { bar, choices, figures, heading, panel } from "../parts/widgets.js";

const MOST_CHANGES = 8;

/** @param {string} id */
const topicLink = (id) => el("a", { href: href(`topics/${id}`) }, id);

/** @param {Topic} topic */
function termTable({ terms, weights }) {
  const largest = Math.max(...weights, Number.MIN_VALUE);
  const rows = terms.map((term, i) =>
    el(
      "li",
      el("a.label", { href: href("search", { q: term }) }, isolated(term)),
      bar(weights[i] / largest, "band-0"),
      el("a.muted", { href: href("mutes", { term }), "aria-label": `Mute ${term}` }, "mute"),
    ),
  );
  return el("ul.weights", rows);
}

/**
 * @param {Lineage} change
 * @param {string} id The topic whose page this is.
 */
function inWords({ event, topic, from = "", into = "" }, id) {
  if (event === "split") {
    return topic === id ? ["Split from ", topicLink(from)] : [topicLink(topic), " split off"];
  }
  if (event === "merged")
    return topic === id ? ["Merged into ", topicLink(into)] : `Took in ${topic}`;
  return event === "born" ? "Born" : "Ended";
}

/** @param {{time: string, what: Content}[]} changes Oldest first. */
function timeline(changes) {
  if (changes.length === 0) return el("p.muted", "Nothing is recorded.");
  const latest = changes.slice(-MOST_CHANGES).reverse();
  return el(
    "ol.timeline",
    latest.map(({ time, what }) => el("li", el("span.muted", moment(time)), el("span", what))),
    changes.length > latest.length &&
      el("li.muted", `and ${changes.length - latest.length} before`),
  );
}

/** @type {View} */
export async function topicView(route) {
  /** @type {TopicDetail} */
  const topic = await get(`topics/${route.id}`);
  /** @type {TopicHistory} */
  const { history } = await get(`topics/${topic.id}/history`, { limit: 300 }, 6000);
  const { chart = "posts" } = route.query;
  const rates = historyRates(history, topic.born);
  const shares = { times: rates.times.slice(1), values: history.map(({ share }) => share) };
  const labels = history
    .filter(({ label }, i) => label !== history[i - 1]?.label)
    .map(({ time, label }) => ({ time, what: isolated(label) }));
  const lineage = topic.lineage.map((each) => ({ time: each.time, what: inWords(each, topic.id) }));
  const body = [
    topic.successor_of && el("p.notice.past", `${topic.successor_of} has merged into this topic.`),
    !topic.current && el("p.notice.past", `This topic was last listed on ${moment(topic.time)}.`),
    el("p.kicker", `Topic ${topic.id} · model ${topic.model}`),
    heading(
      "h1",
      isolated(topic.label),
      topic.alert && el("a.button", { href: href(`alerts/${topic.alert}`) }, "See its alert"),
    ),
    figures([
      ["of recent posts", percent(topic.share)],
      ["posts", whole(topic.post_count)],
      ["born", moment(topic.born)],
      ["latest post", moment(topic.last_post)],
    ]),
    panel(
      chart === "share" ? "Share of posts" : "Posts a minute",
      choices("chart", ["posts", "share"], chart),
      chart === "share"
        ? lineChart("Share of posts", shares, { format: percent, colour: "band-2" })
        : lineChart("Posts a minute", rates),
    ),
    el(
      "div.columns",
      panel("Typical posts", null, postList(topic.posts, { mutable: true })),
      el(
        "div",
        panel("Terms", null, termTable(topic)),
        panel("Lineage", null, timeline(lineage)),
        panel("Labels over time", null, timeline(labels)),
      ),
    ),
  ];
  return { title: topic.label, body };
}
