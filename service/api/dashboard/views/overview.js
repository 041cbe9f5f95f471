import { get } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { href } from "../lib/router.js";
import { alertList } from "../parts/alert_list.js";
import { breaking } from "../parts/breaking.js";
import { pastNotice, pastTime, sharesPanel } from "../parts/shares.js";
import { topicList } from "../parts/topic_list.js";
import { empty, heading, panel } from "../parts/widgets.js";

/** @param {Status} status */
function noPosts({ source }) {
  const advice = {
    kafka: "The Kafka topic has had none that could be read.",
    embedded: ["Send some to POST /v1/posts, or try ", el("code", "groundswell demo"), "."],
    files: "The files held none that could be read.",
  };
  return [heading("h1", "Breaking now"), empty("There are no posts yet.", advice[source])];
}

/** @type {View} */
export async function overview(route, status) {
  const title = "Overview";
  if (!status.time) return { title, body: noPosts(status) };
  const now = Date.parse(status.time);
  const at = pastTime(route, now);
  const to = at && new Date(at).toISOString();
  const model = route.query.model ?? status.models[0];
  const usualSpan = status.source === "files" ? "30d" : "1h";
  /** @type {Promise<[TopicPage, AlertPage]>} */
  const lists = Promise.all([
    get("topics", { model, at, limit: 10 }),
    get("alerts", { to, limit: 30 }, 6000),
  ]);
  const [cards, shares, [{ topics }, { alerts }]] = await Promise.all([
    breaking(status, now, at),
    sharesPanel(route, { model, models: status.models, now, at, usualSpan }),
    lists,
  ]);
  const topicsPanel = panel(
    "Topics",
    el("a", { href: href("topics", { model, at: to }) }, "All topics"),
    topics.length > 0 ? topicList(topics, shares.colours) : empty("No topic has formed."),
  );
  const alertsPanel = panel(
    at ? "Alerts until then, as they are now" : "Latest alerts",
    el("a", { href: href("alerts", { to }) }, "All alerts"),
    alerts.length > 0 ? alertList(alerts, 10) : empty("There has been no alert."),
  );
  return {
    title,
    body: [pastNotice(at), cards, shares.content, el("div.columns", topicsPanel, alertsPanel)],
  };
}
