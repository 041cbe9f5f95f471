// Every view has an address, in the fragment, which a browser never sends to a server.

/** @returns {Route} */
export function currentRoute() {
  const [, path, query] = /^#?\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  const [section = "", id = ""] = path.split("/");
  return { section, id, query: Object.fromEntries(new URLSearchParams(query)) };
}

/**
 * @param {string} path
 * @param {Query} query Empty values are left out.
 */
export function withQuery(path, query) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text ? `${path}?${text}` : path;
}

/**
 * @param {string} path
 * @param {Query} query
 */
export const href = (path, query = {}) => withQuery(`#/${path}`, query);

/**
 * The address of this view, with some of its parameters changed.
 * @param {Query} changes
 */
export function varied(changes) {
  const { section, id, query } = currentRoute();
  return href(id ? `${section}/${id}` : section, { ...query, ...changes });
}

/** @param {string} address */
export function go(address) {
  location.hash = address;
}
