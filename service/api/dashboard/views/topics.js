import { get } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { pastNotice, pastTime } from "../parts/shares.js";
import { topicList } from "../parts/topic_list.js";
import { choices, empty, heading, offsetPager } from "../parts/widgets.js";

const PAGE = 50;

/** @type {View} */
export async function topicsView(route, status) {
  const { model = status.models[0], offset } = route.query;
  const at = pastTime(route, Date.parse(status.time ?? ""));
  /** @type {TopicPage} */
  const { topics, next } = await get("topics", { model, at, offset, limit: PAGE });
  const body = [
    pastNotice(at),
    heading("h1", "Topics", choices("model", status.models, model)),
    topics.length > 0
      ? el("div.panel", topicList(topics))
      : empty("There are no topics here.", "A topic is listed once several posts share its words."),
    offsetPager(route, PAGE, next),
  ];
  return { title: "Topics", body };
}
