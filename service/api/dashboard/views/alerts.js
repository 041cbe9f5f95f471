import { get } from "../lib/api.js";
import { el, isolated } from "../lib/dom.js";
import { href, varied } from "../lib/router.js";
import { alertList } from "../parts/alert_list.js";
import { choices, empty, heading } from "../parts/widgets.js";

const STATES = ["all", "open", "resolved", "retracted"];

/** @type {View} */
export async function alertsView(route) {
  const { state = "all", watch, to, before } = route.query;
  const query = { state: state === "all" ? null : state, watch, to, before, limit: 50 };
  /** @type {AlertPage} */
  const { alerts, next } = await get("alerts", query, 6000);
  const only = [watch && [" of the watch ", isolated(watch)], to && " begun by the time chosen"];
  const body = [
    (watch || to) &&
      el("p.notice.past", "Only alerts", only, ". ", el("a", { href: href("alerts") }, "Show all")),
    heading("h1", "Alerts", choices("state", STATES, state)),
    alerts.length > 0 ? el("div.panel", alertList(alerts)) : empty("There are no such alerts."),
    el(
      "div.pager",
      before && el("a.button", { href: varied({ before: null }) }, "Newest"),
      next !== null && el("a.button", { href: varied({ before: next }) }, "Older"),
    ),
  ];
  return { title: "Alerts", body };
}
