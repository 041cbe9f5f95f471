// Shows the view that the address names, and keeps it up to date.
import { ApiError, announceChange, changes, get, setToken } from "./lib/api.js";
import { followEvents } from "./lib/events.js";
import { currentRoute, varied } from "./lib/router.js";
import { applyTheme } from "./lib/theme.js";
import { failure, frame } from "./parts/frame.js";
import { signIn } from "./parts/sign_in.js";
import { render } from "./third_party/preact/preact.mjs";
import { alertView } from "./views/alert.js";
import { alertsView } from "./views/alerts.js";
import { explainView } from "./views/explain.js";
import { mutesView } from "./views/mutes.js";
import { overview } from "./views/overview.js";
import { searchView } from "./views/search.js";
import { topicView } from "./views/topic.js";
import { topicsView } from "./views/topics.js";
import { watchesView } from "./views/watches.js";

const POLL_EVERY = 2000;
const POLL_HIDDEN_EVERY = 20_000;

/** @type {Map<string, View>} */
const VIEWS = new Map([
  ["", overview],
  ["alerts", alertsView],
  ["alerts/ID", alertView],
  ["topics", topicsView],
  ["topics/ID", topicView],
  ["search", searchView],
  ["explain", explainView],
  ["watches", watchesView],
  ["mutes", mutesView],
]);

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {{address: string, path: string, page: Page, status?: Status} | undefined} */
let shown;
/** @type {AbortController | undefined} */
let stream;
let announcement = "";
let loading = false;
let wanted = false;
let timer = 0;

/**
 * A hidden tab lets go of its stream, since a browser has only six connections to one server.
 * @param {Status | undefined} status
 */
function keepStream(status) {
  if (!status || document.hidden) {
    stream?.abort();
    stream = undefined;
  } else if (!stream) {
    stream = new AbortController();
    followEvents(status.last_seq, stream.signal, (event) => {
      if (event.state === "firing") announcement = `Breaking: ${event.headline || event.label}`;
      announceChange();
    });
  }
}

/**
 * While the service is away, the page that is up stays, under a warning.
 * @param {Route} route
 * @returns {Promise<{page: Page, status?: Status, outage?: string}>}
 */
async function load(route) {
  let status;
  try {
    status = await get("status");
    const view = VIEWS.get(route.id ? `${route.section}/ID` : route.section);
    if (!view) throw new ApiError(404, "There is no such page");
    return { status, page: await view(route, status) };
  } catch (error) {
    if (!(error instanceof ApiError)) {
      reportError(error);
      return { status, page: failure(new ApiError(0, String(error))) };
    }
    if ([401, 403].includes(error.status)) return { page: signIn(error) };
    if ([400, 404].includes(error.status)) return { status, page: failure(error) };
    const kept = shown?.status && shown.address === location.hash ? shown : undefined;
    return kept ? { ...kept, outage: error.message } : { page: failure(error) };
  }
}

// One load runs at a time. Calls that come meanwhile, as in a flood of events, make one more.
async function refresh() {
  wanted = true;
  if (loading) return;
  loading = true;
  clearTimeout(timer);
  try {
    while (wanted) {
      wanted = false;
      await update();
    }
  } finally {
    loading = false;
    timer = setTimeout(refresh, document.hidden ? POLL_HIDDEN_EVERY : POLL_EVERY);
  }
}

async function update() {
  const [address, route] = [location.hash, currentRoute()];
  const { page, status, outage } = await load(route);
  if (address !== location.hash) return;
  const path = `${route.section}/${route.id}`;
  const moved = shown !== undefined && shown.path !== path;
  shown = { address, path, page, status };
  const count = status?.alerts_open ? `(${status.alerts_open}) ` : "";
  document.title = `${count}${page.title} · Groundswell`;
  render(frame({ route, page, status, outage, announcement }), root);
  keepStream(status);
  if (moved) {
    scrollTo(0, 0);
    root.querySelector("main")?.focus({ preventScroll: true });
  }
}

// A sign-in link carries its token in the fragment. It is taken out of the address at once.
function navigate() {
  const { token } = currentRoute().query;
  if (token === undefined) {
    refresh();
  } else {
    history.replaceState(null, "", varied({ token: null }));
    setToken(token);
  }
}

changes.addEventListener("change", refresh);
addEventListener("hashchange", navigate);
document.addEventListener("visibilitychange", refresh);
applyTheme();
navigate();
