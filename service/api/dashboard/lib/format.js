// Numbers and times for people. Times are in the browser's zone.
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** @param {Intl.NumberFormatOptions} options */
const numbers = (options) => new Intl.NumberFormat("en", options).format;
/** @param {Intl.DateTimeFormatOptions} options */
function times(options) {
  const format = new Intl.DateTimeFormat("en-GB", options);
  return (/** @type {string | number} */ time) => format.format(new Date(time));
}

export const whole = numbers({ maximumFractionDigits: 0 });
const tenths = numbers({ maximumFractionDigits: 1 });
export const percent = numbers({ style: "percent", maximumSignificantDigits: 2 });
export const minute = times({ timeStyle: "short" });
export const clock = times({ timeStyle: "medium" });
export const day = times({ day: "numeric", month: "short" });
export const moment = times({ dateStyle: "medium", timeStyle: "medium" });

/** @param {number} number */
export const amount = (number) => (number < 10 ? tenths(number) : whole(number));

/** @param {number} authors A baseline is never quite zero, even where the API rounds it so. */
export const expected = (authors) => (authors < 0.1 ? "<0.1" : amount(authors));

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} millis */
export function span(millis) {
  if (millis < MINUTE) return `${Math.max(0, Math.round(millis / 1000))} s`;
  if (millis < HOUR) return `${Math.floor(millis / MINUTE)} min`;
  return millis < 2 * DAY ? `${tenths(millis / HOUR)} h` : `${whole(millis / DAY)} days`;
}

/**
 * The value of a datetime-local input.
 * @param {number} time
 */
export function toInput(time) {
  return new Date(time - new Date(time).getTimezoneOffset() * MINUTE).toISOString().slice(0, 19);
}

/**
 * What such an input holds, as RFC 3339, or nothing if it is empty.
 * @param {string} value
 */
export const fromInput = (value) => (value ? new Date(value).toISOString() : undefined);
