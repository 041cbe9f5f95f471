import { ApiError, get, orRefusal } from "../lib/api.js";
import { el, submitted } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { go, href, varied } from "../lib/router.js";
import { topicList } from "../parts/topic_list.js";
import { lineChart, searchRates } from "../parts/volume.js";
import { choices, empty, field, heading, panel } from "../parts/widgets.js";

/**
 * @param {string} q
 * @param {string} model
 * @param {Status} status
 */
async function results(q, model, status) {
  /** @type {Search | ApiError} */
  const found = await orRefusal(get("search", { q, model }, 6000));
  if (found instanceof ApiError) return el("p.notice.bad", `${found.message}.`);
  const { matching_posts, explicit, implicit } = found;
  const ignored =
    found.ignored.length > 0 && el("p.notice", `Not searched for: ${found.ignored.join(" ")}`);
  if (matching_posts + explicit.length === 0) {
    return [ignored, empty("No recent post has all of these words.", "Muted words never match.")];
  }
  const why = el("a", { href: href("explain", { term: q }) }, "Why did it alert, or not?");
  return [
    ignored,
    panel(
      counted(matching_posts, "recent post"),
      !q.includes(" ") && why,
      el("p.byline", "Posts a minute"),
      lineChart("Posts a minute", searchRates(found, Date.parse(status.time ?? ""))),
    ),
    explicit.length > 0 && panel("Topics with these words", null, topicList(explicit)),
    implicit.length > 0 && panel("Other topics of these posts", null, topicList(implicit)),
  ];
}

/** @type {View} */
export async function searchView(route, status) {
  const { q = "", model = status.models[0] } = route.query;
  const body = [
    heading("h1", "Search", choices("model", status.models, model)),
    el(
      "form.row.ask",
      { role: "search", onSubmit: submitted((values) => go(varied({ q: values.q }))) },
      field("Words in recent posts", { key: q, name: "q", type: "search", defaultValue: q }),
      el("button.primary", "Search"),
    ),
    q && (await results(q, model, status)),
  ];
  return { title: q ? `Search: ${q}` : "Search", body };
}
