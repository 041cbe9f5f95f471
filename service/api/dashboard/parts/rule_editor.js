// A list of watches or of mutes, with its form.
import { ApiError, get, send, tryToken } from "../lib/api.js";
import { el, submitted } from "../lib/dom.js";
import { whole } from "../lib/format.js";
import { go, href, varied } from "../lib/router.js";
import { Component, h } from "../third_party/preact/preact.mjs";
import { tokenForm } from "./sign_in.js";
import { empty, field, heading, offsetPager, panel } from "./widgets.js";

const PAGE = 25;
const KEEP = 10_000;

/**
 * @template {Rule} R
 * @typedef {object} Kind
 * @property {string} one
 * @property {string} many Also its path.
 * @property {string} title
 * @property {string} purpose
 * @property {(rule: R) => Content} describe
 * @property {(rule: R | undefined, route: Route) => Content} fields
 * @property {(values: Record<string, string>) => object} read
 */

/**
 * @typedef {{kind: Kind<any>, rules: Rule[], route: Route}} EditorProps
 * @extends {Component<EditorProps, {refusal?: ApiError, retry?: () => void, done?: string}>}
 */
class Editor extends Component {
  /**
   * A change that needs a better token is tried again once there is one.
   * @param {() => Promise<void>} change
   * @param {string} done
   */
  async attempt(change, done) {
    try {
      await change();
      this.setState({ refusal: undefined, done });
    } catch (refusal) {
      if (!(refusal instanceof ApiError)) throw refusal;
      this.setState({ refusal, done: undefined, retry: () => this.attempt(change, done) });
      scrollTo(0, 0);
    }
  }

  outcome() {
    const { refusal, retry, done } = this.state;
    if (!refusal) return done && el("p.notice.good", done);
    if (![401, 403].includes(refusal.status)) return el("p.notice.bad", `${refusal.message}.`);
    const use = async (/** @type {string} */ token) => {
      await tryToken(token);
      retry?.();
    };
    return el(
      "div.notice.warn",
      el("p", "Changes need the admin token."),
      tokenForm("Admin token", use),
    );
  }

  form() {
    const { kind, rules, route } = this.props;
    const editing = rules.find(({ id }) => id === route.query.edit);
    const save = submitted((values, form) =>
      this.attempt(async () => {
        const path = editing ? `${kind.many}/${editing.id}` : kind.many;
        await send(editing ? "PUT" : "POST", path, kind.read(values));
        form.reset();
        go(href(kind.many, { filter: route.query.filter, offset: route.query.offset }));
      }, `The ${kind.one} is saved.`),
    );
    return panel(
      editing ? `Edit ${editing.id}` : `Add a ${kind.one}`,
      editing && el("a", { href: varied({ edit: null }) }, "Cancel"),
      el(
        "form.stack",
        { key: editing?.id ?? "", onSubmit: save },
        kind.fields(editing, route),
        el("button.primary", `Save ${kind.one}`),
      ),
    );
  }

  /** @param {Rule} rule */
  row(rule) {
    const { kind } = this.props;
    const remove = () =>
      confirm(`Delete this ${kind.one}?`) &&
      this.attempt(() => send("DELETE", `${kind.many}/${rule.id}`), `The ${kind.one} is deleted.`);
    const edit = { href: varied({ edit: rule.id }), onClick: () => scrollTo(0, 0) };
    const actions = rule.read_only
      ? el("span.badge", "from the configuration")
      : [el("a.button", edit, "Edit"), el("button", { onClick: remove }, "Delete")];
    return el("li", { key: rule.id }, el("div.words", kind.describe(rule)), el("div.row", actions));
  }

  list() {
    const { kind, rules, route } = this.props;
    const { filter = "", offset } = route.query;
    const wanted = filter.toLowerCase();
    const found = rules.filter((rule) => wordsOf(rule).includes(wanted));
    const from = Number(offset) < found.length ? Number(offset) : 0;
    const rows = found.slice(from, from + PAGE).map((rule) => this.row(rule));
    const search = el(
      "form.row",
      { onSubmit: submitted((values) => go(varied({ filter: values.filter, offset: null }))) },
      field("Filter", { name: "filter", type: "search", defaultValue: filter }),
      el("button", "Apply"),
    );
    return panel(
      `${whole(found.length)} ${found.length === 1 ? kind.one : kind.many}`,
      (rules.length > PAGE || filter) && search,
      rows.length > 0
        ? el("ul.rules", rows)
        : empty(filter ? "None matches." : "There are none yet."),
      offsetPager(route, PAGE, from + PAGE < found.length ? from + PAGE : null),
    );
  }

  render() {
    return [
      el("div", { role: "status" }, this.outcome()),
      el("div.columns.form-first", this.form(), this.list()),
    ];
  }
}

/** @param {Rule} rule */
function wordsOf(rule) {
  const words = Object.values(rule).flat();
  return words
    .filter((word) => typeof word === "string")
    .join(" ")
    .toLowerCase();
}

/**
 * @template {Rule} R
 * @param {Kind<R>} kind
 * @returns {View}
 */
export function rulesView(kind) {
  return async (route) => {
    const rules = [];
    for (let offset = 0; offset !== null;) {
      const page = await get(kind.many, { offset }, KEEP);
      rules.push(...page[kind.many]);
      offset = page.next;
    }
    const body = [
      heading("h1", kind.title),
      el("p.lead", kind.purpose),
      h(Editor, { kind, rules, route }),
    ];
    return { title: kind.title, body };
  };
}
