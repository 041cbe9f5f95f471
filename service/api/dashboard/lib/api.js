// Calls the service. Addresses are relative, so that a proxy may serve it under any prefix.
import { withQuery } from "./router.js";

const TOKEN_KEY = `groundswell-token:${location.pathname}`;
const LONGEST_WAIT = 15_000;

/** It fires "change" when what is shown may be out of date. */
export const changes = new EventTarget();

/** @type {Map<string, {expires: number, answer: Promise<any>}>} */
const recent = new Map();

export class ApiError extends Error {
  /**
   * @param {number} status 0 if there was no answer.
   * @param {string} detail
   */
  constructor(status, detail) {
    super(detail.charAt(0).toUpperCase() + detail.slice(1));
    this.status = status;
  }
}

export function announceChange() {
  recent.clear();
  changes.dispatchEvent(new Event("change"));
}

// It goes with the tab. Kept for longer, it could be read by whatever is next served on this origin.
export const hasToken = () => sessionStorage.getItem(TOKEN_KEY) !== null;

/** @param {string} token Empty to sign out. */
export function setToken(token) {
  if (token) sessionStorage.setItem(TOKEN_KEY, token);
  else sessionStorage.removeItem(TOKEN_KEY);
  announceChange();
}

/**
 * Anything but visible ASCII is no token, and fetch would refuse to send it.
 * @param {string | null} token
 * @returns {Record<string, string>}
 */
const bearing = (token) =>
  token ? { Authorization: `Bearer ${token.replace(/[^!-~]/g, "?")}` } : {};

/**
 * Takes the token only if it can read, so that a slip of the finger does not sign out.
 * @param {string} token
 */
export function tryToken(token) {
  return request("status", { headers: bearing(token) }).then(
    () => setToken(token),
    () => {},
  );
}

/**
 * Throws an ApiError unless it succeeds. The browser's cache revalidates by ETag.
 * @param {string} path
 * @param {RequestInit} options
 */
export async function request(path, options = {}) {
  const headers = { ...bearing(sessionStorage.getItem(TOKEN_KEY)), ...options.headers };
  const signal = AbortSignal.timeout(LONGEST_WAIT);
  const response = await fetch(`v1/${path}`, { signal, ...options, headers }).catch(() => {
    throw new ApiError(0, "The service does not answer");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new ApiError(response.status, problem.detail ?? `The service answered ${response.status}`);
}

/**
 * @param {string} path
 * @param {Query} query
 * @param {number} keep For how many milliseconds the answer will do, unless a change is announced.
 * @returns {Promise<any>}
 */
export function get(path, query = {}, keep = 0) {
  const target = withQuery(path, query);
  for (const [key, { expires }] of recent) if (expires <= Date.now()) recent.delete(key);
  const known = recent.get(target);
  if (known) return known.answer;
  const answer = request(target).then((response) => response.json());
  recent.set(target, { expires: Date.now() + keep, answer });
  answer.catch(() => recent.delete(target));
  return answer;
}

/**
 * Gives back the service's refusal instead of throwing it, for a part that a page can do without.
 * @template T
 * @param {Promise<T>} answer
 * @returns {Promise<T | ApiError>}
 */
export function orRefusal(answer) {
  return answer.catch((error) => {
    if (error instanceof ApiError && [400, 404].includes(error.status)) return error;
    throw error;
  });
}

/**
 * @param {"POST" | "PUT" | "DELETE"} method
 * @param {string} path
 * @param {object} [body]
 */
export async function send(method, path, body) {
  const headers = { "Content-Type": "application/json" };
  await request(path, { method, headers, body: JSON.stringify(body) });
  announceChange();
}
