// The stacked chart of topic shares, which is also the way back in time.
import { get } from "../lib/api.js";
import { el, isolated, submitted } from "../lib/dom.js";
import { DAY, HOUR, MINUTE, fromInput, moment, percent, toInput } from "../lib/format.js";
import { go, href, varied } from "../lib/router.js";
import { h } from "../third_party/preact/preact.mjs";
import { Chart, swatch } from "./chart.js";
import { choices, empty, field, panel } from "./widgets.js";

const SPANS = new Map([
  ["1h", HOUR],
  ["6h", 6 * HOUR],
  ["24h", DAY],
  ["7d", 7 * DAY],
  ["30d", 30 * DAY],
]);
const PALETTE = Array.from({ length: 10 }, (_, i) => `band-${i}`);
const KEEP = 10_000;

/** @type {Map<string, string>} */
let colours = new Map();

/**
 * A topic keeps its colour for as long as it is in the chart.
 * @param {string[]} ids
 */
function assignColours(ids) {
  colours = new Map([...colours].filter(([id]) => ids.includes(id)));
  const free = PALETTE.filter((name) => ![...colours.values()].includes(name));
  for (const id of ids) colours.set(id, colours.get(id) ?? free.shift() ?? "other");
}

/** @param {number} time */
const travel = (time) => go(varied({ at: new Date(time).toISOString() }));

/**
 * @param {Shares} shares
 * @param {number} now
 * @param {number} [at]
 */
function timeControls({ earliest }, now, at) {
  const shown = at ?? now;
  const oldest = Date.parse(earliest ?? "") || now;
  const step = (/** @type {string} */ name, /** @type {number} */ by) => {
    const onClick = () =>
      shown + by < now ? travel(Math.max(shown + by, oldest)) : go(varied({ at: null }));
    return el("button", { type: "button", onClick }, name);
  };
  const input = { name: "at", type: "datetime-local", step: 1, key: at };
  return el(
    "form.row.travel",
    { onSubmit: submitted((values) => go(varied({ at: fromInput(values.at) }))) },
    field("Go back to", { ...input, defaultValue: at ? toInput(at) : "" }),
    el("button", "Show"),
    step("5 min earlier", -5 * MINUTE),
    at && step("5 min later", 5 * MINUTE),
    el("span.muted", `Or click the chart. History starts ${moment(oldest)}.`),
  );
}

/**
 * @param {Route} route
 * @param {{model: string, models: string[], now: number, at?: number, usualSpan: string}} options
 */
export async function sharesPanel(route, { model, models, now, at, usualSpan }) {
  const spanName = SPANS.has(route.query.span ?? "") ? String(route.query.span) : usualSpan;
  const length = SPANS.get(spanName) ?? HOUR;
  const to = at && at < now - length ? at + length / 2 : null;
  // Whole minutes, so that the question stays the same between polls.
  const from = Math.max(0, Math.floor(((to ?? now) - length) / MINUTE) * MINUTE);
  /** @type {Shares} */
  const shares = await get("topics/shares", { model, from, to, limit: PALETTE.length }, KEEP);
  assignColours(shares.topics.map(({ id }) => id));

  const bands = shares.topics
    .map(({ id, label, shares: values }) => ({ id, label, values, colour: colours.get(id) ?? "" }))
    .sort((a, b) => a.colour.localeCompare(b.colour));
  const times = shares.times.map(Date.parse);
  const label = "The shares of the leading topics over time";
  const legend = bands.map((band) =>
    el(
      "li",
      swatch(band.colour),
      el("a", { href: href(`topics/${band.id}`) }, isolated(band.label)),
    ),
  );
  const chart = el(
    "div.shares",
    h(Chart, { label, times, bands, format: percent, height: 260, mark: at, onPick: travel }),
    el("ul.legend", legend.reverse()),
  );
  const content = panel(
    "Share of the conversation",
    el("div.row", choices("model", models, model), choices("span", [...SPANS.keys()], spanName)),
    times.length > 1 && bands.length > 0
      ? chart
      : empty("There is nothing to chart yet.", "Topics are recorded once a minute."),
    timeControls(shares, now, at),
  );
  return { content, colours };
}

/** @param {number} [at] */
export function pastNotice(at) {
  const back = el("a", { href: varied({ at: null, offset: null }) }, "Back to the latest");
  return at && el("p.notice.past", `This is how things stood on ${moment(at)}. `, back);
}

/**
 * The past time that a route asks for, if it is one.
 * @param {Route} route
 * @param {number} now
 */
export function pastTime({ query: { at = "" } }, now) {
  const time = Number(at) || Date.parse(at);
  return time > 0 && time < now ? time : undefined;
}
