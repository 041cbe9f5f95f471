// How the feed is doing, and whether what is shown can be trusted.
import { el } from "../lib/dom.js";
import { MINUTE, amount, counted, moment, percent, span, whole } from "../lib/format.js";

/**
 * @param {Status} status
 * @param {string} [outage]
 */
function condition(status, outage) {
  if (outage) return ["bad", "Offline"];
  if (!status.ready) return ["bad", "Halted"];
  if (status.source === "files") return ["idle", "Replay"];
  if (!status.time) return ["idle", "Waiting"];
  return status.stale ? ["warn", "Stale"] : ["good", "Live"];
}

/**
 * @param {Status} status
 * @param {string} [outage]
 */
export function feedStrip(status, outage) {
  const [tone, word] = condition(status, outage);
  const live = status.source !== "files";
  const reasons = Object.entries(status.records_skipped).filter(([, count]) => count > 0);
  const skipped = reasons.reduce((sum, [, count]) => sum + count, 0);
  const title = reasons.map(([reason, count]) => `${reason}: ${whole(count)}`).join(", ");
  return el(
    "section.strip",
    { "aria-label": "Feed" },
    el(`span.condition.${tone}`, word),
    status.time && el("span", "as of ", el("b", moment(status.time))),
    live && el("span", el("b", amount(status.posts_per_second)), " posts a second"),
    live && el("span", "lag ", el("b", span(status.lag_seconds * 1000))),
    el("span", el("b", whole(status.posts_accepted)), " posts read"),
    skipped > 0 && el("span", { title }, el("b", whole(skipped)), " skipped"),
    el("span", status.warming_up ? ["warming up ", el("b", percent(status.warm_up))] : "warmed up"),
  );
}

/**
 * @param {Status} status
 * @param {string} [outage]
 */
export function warnings(status, outage) {
  if (outage) return el("p.notice.bad", `${outage}. This is what it last said; trying again.`);
  const why = status.lag_seconds * 1000 > MINUTE ? "reading is behind" : "no posts are arriving";
  const failing = status.receivers.filter((receiver) => receiver.problem);
  return [
    status.problem && el("p.notice.bad", `The service reports: ${status.problem}`),
    status.stale && el("p.notice.warn", `The feed is stale: ${why}. New stories may be missing.`),
    failing.map(({ name, problem, waiting }) =>
      el("p.notice.warn", `${name} has ${counted(waiting, "alert event")} waiting: ${problem}`),
    ),
  ];
}
