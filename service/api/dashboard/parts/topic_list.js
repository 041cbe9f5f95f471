import { el } from "../lib/dom.js";
import { counted, percent, whole } from "../lib/format.js";
import { href } from "../lib/router.js";
import { bar } from "./widgets.js";

/**
 * @param {Topic[]} topics
 * @param {Map<string, string>} [colours] Those that the topics have in a chart, by id.
 */
export function topicList(topics, colours) {
  const largest = Math.max(...topics.map((topic) => topic.share), Number.MIN_VALUE);
  const row = (/** @type {Topic} */ topic) =>
    el(
      "li",
      { key: topic.id },
      el(
        "div.words",
        el("a.label", { href: href(`topics/${topic.id}`), dir: "auto" }, topic.label),
        el("p.terms", { dir: "auto" }, topic.terms.slice(0, 7).join(" · ")),
      ),
      el("p.example", { dir: "auto" }, topic.posts[0]?.text),
      el(
        "div.size",
        el("span", el("b", percent(topic.share))),
        el(
          "span.muted",
          topic.matching_posts === undefined
            ? counted(topic.post_count, "post")
            : `${whole(topic.matching_posts)} matching`,
        ),
        bar(topic.share / largest, colours?.get(topic.id)),
      ),
    );
  return el("ol.topics", topics.map(row));
}
