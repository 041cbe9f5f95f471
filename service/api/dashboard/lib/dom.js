// Builds the page. A string is always text, and nothing here or elsewhere parses markup.
import { h, isValidElement } from "../third_party/preact/preact.mjs";

/**
 * An element, such as `el("a.button", { href }, "Open")`. The attributes are optional.
 * @param {string} selector A tag and its classes.
 * @param {...(Content | Record<string, unknown>)} rest
 */
export function el(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const first = rest[0];
  const given = first?.constructor === Object && !isValidElement(first) ? rest.shift() : {};
  const attributes = { class: classes.join(" ") || undefined, .../** @type {object} */ (given) };
  return h(tag, attributes, ...rest);
}

/**
 * Words from the feed, kept from changing the direction of the text around them.
 * @param {string} text
 */
export const isolated = (text) => el("bdi", text);

/**
 * A link that leaves the dashboard, or only its content if the address is not http(s).
 * @param {string | undefined} address
 * @param {Content} content
 */
export function outsideLink(address, content) {
  if (!address || !/^https?:\/\//i.test(address)) return content;
  return el("a", { href: address, target: "_blank", rel: "noopener noreferrer" }, content);
}

/**
 * A submit handler that gets the form's values, trimmed.
 * @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} handle
 */
export const submitted = (handle) => (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.currentTarget);
  const entries = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
  handle(Object.fromEntries(entries), form);
};
