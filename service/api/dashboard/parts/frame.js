// What surrounds every view.
import { announceChange, hasToken, setToken } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { href } from "../lib/router.js";
import { switchTheme, theme } from "../lib/theme.js";
import { feedStrip, warnings } from "./feed_status.js";
import { empty } from "./widgets.js";

const SECTIONS = [
  ["", "Overview"],
  ["alerts", "Alerts"],
  ["topics", "Topics"],
  ["search", "Search"],
  ["explain", "Why no alert?"],
  ["watches", "Watches"],
  ["mutes", "Mutes"],
];

/** @param {Route} route */
function header(route) {
  const links = SECTIONS.map(([section, name]) =>
    el("a", { href: href(section), "aria-current": section === route.section && "page" }, name),
  );
  const onSwitch = () => {
    switchTheme();
    announceChange();
  };
  return el(
    "header.top",
    el(
      "a.brand",
      { href: href("") },
      el("img", { src: "assets/icon.svg", alt: "" }),
      "Groundswell",
    ),
    el("nav", { "aria-label": "Sections" }, links),
    el(
      "div.tools",
      el("button.quiet", { onClick: onSwitch }, theme() === "dark" ? "Light mode" : "Dark mode"),
      hasToken() && el("button.quiet", { onClick: () => setToken("") }, "Sign out"),
    ),
  );
}

/** @param {{route: Route, page: Page, status?: Status, outage?: string, announcement: string}} state */
export function frame({ route, page, status, outage, announcement }) {
  const skip = () => document.querySelector("main")?.focus();
  return [
    el("button.skip", { onClick: skip }, "Skip to the content"),
    header(route),
    status && feedStrip(status, outage),
    el("div.warnings", { role: "status" }, status && warnings(status, outage)),
    el("main", { key: `${route.section}/${route.id}`, tabIndex: -1 }, page.body),
    el(
      "footer",
      status && `${status.name} · version ${status.version} · `,
      `times are in ${Intl.DateTimeFormat().resolvedOptions().timeZone} · `,
      el("a", { href: "openapi.json" }, "API description"),
    ),
    el("div.unseen", { "aria-live": "polite" }, announcement),
  ];
}

/**
 * @param {import("../lib/api.js").ApiError} error
 * @returns {Page}
 */
export function failure(error) {
  const title = error.status === 404 ? "Not found" : "This cannot be shown";
  const next = [400, 404].includes(error.status)
    ? el("a", { href: href("") }, "Go to the overview")
    : "The page keeps trying.";
  return { title, body: [el("h1", title), empty(`${error.message}.`, next)] };
}
