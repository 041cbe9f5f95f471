// How many posts a topic or a query has had, as posts a minute.
import { ApiError, get, orRefusal } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { MINUTE, amount } from "../lib/format.js";
import { h } from "../third_party/preact/preact.mjs";
import { Chart } from "./chart.js";

const KEEP = 5000;
const SHORTEST_SPAN = 5000; // A rate over less is mostly noise.

/**
 * @param {Search} search
 * @param {number} now The last step is not over yet.
 * @returns {Series}
 */
export function searchRates({ volume, step_seconds }, now) {
  const step = step_seconds * 1000;
  const steps = volume.map((each) => ({
    start: Date.parse(each.time),
    posts: each.matching_posts,
  }));
  // One that has only just begun joins the one before it.
  const [before, last] = steps.slice(-2);
  if (last && now - last.start < step / 2) before.posts += steps.pop()?.posts ?? 0;
  const ends = steps.map(({ start }, i) => steps[i + 1]?.start ?? Math.max(now, start + step / 2));
  return {
    times: ends,
    values: steps.map(({ start, posts }, i) => (posts * MINUTE) / (ends[i] - start)),
  };
}

/**
 * @param {TopicHistory["history"]} history
 * @param {string} born
 * @returns {Series}
 */
export function historyRates(history, born) {
  const times = history.map(({ time }) => Date.parse(time));
  const start = Math.min(Date.parse(born), (times[0] ?? Infinity) - 1);
  const spans = times.map((time, i) => Math.max(time - (times[i - 1] ?? start), SHORTEST_SPAN));
  const values = history.map(({ post_count }, i) => (post_count * MINUTE) / spans[i]);
  return { times: [start, ...times], values: [0, ...values] };
}

/**
 * An alert's rise. Its leading word shows the quiet before it too, but only recent posts can be
 * searched, and on a thin feed only in long steps. Otherwise it is the posts of its topic.
 * @param {AlertEvent} event
 * @param {{now: number, until: number}} times
 * @returns {Promise<{label: string, series: Series}>}
 */
export async function alertRates(event, { now, until }) {
  const started = Date.parse(event.started);
  const [q] = event.terms;
  /** @type {Search | ApiError} */
  const search = await orRefusal(get("search", { q, limit: 1 }, KEEP));
  if (!(search instanceof ApiError) && search.matching_posts > 0) {
    const { times, values } = searchRates(search, now);
    const step = search.step_seconds * 1000;
    const from = started - Math.max(until - started, 12 * step);
    const within = (/** @type {number} */ _, /** @type {number} */ i) =>
      times[i] >= from && times[i] < until + step;
    if (times[0] <= started && step <= MINUTE) {
      const series = { times: times.filter(within), values: values.filter(within) };
      return { label: `Posts a minute with “\u2068${q}\u2069”`, series };
    }
  }
  const to = until < now ? until : null;
  /** @type {TopicHistory | ApiError} */
  const past = await orRefusal(get(`topics/${event.topic}/history`, { to, limit: 120 }, KEEP));
  const history = past instanceof ApiError ? [] : past.history;
  return { label: "Posts a minute", series: historyRates(history, event.started) };
}

/**
 * @param {string} label
 * @param {Series} series
 * @param {Partial<import("./chart.js").ChartProps> & {colour?: string}} options
 */
export function lineChart(label, { times, values }, { colour = "band-0", ...options } = {}) {
  if (times.length < 2) return el("p.muted", "There is too little history for a chart.");
  const bands = [{ label, colour, values }];
  return h(Chart, { label, times, bands, format: amount, height: 220, ...options });
}
