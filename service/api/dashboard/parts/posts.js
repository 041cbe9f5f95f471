import { el, isolated, outsideLink } from "../lib/dom.js";
import { href } from "../lib/router.js";
import { timeOfDay } from "./widgets.js";

/**
 * @param {Post} post
 * @param {boolean} mutable Whether to offer muting its author.
 */
function postItem(post, mutable) {
  if (post.deleted) return el("li.muted", "This post is deleted or muted.");
  const name = post.handle ? `@${post.handle}` : post.author;
  const mute = href("mutes", { author: post.author });
  return el(
    "li",
    el("p.text", { dir: "auto" }, post.text),
    el(
      "p.byline",
      name && isolated(name),
      outsideLink(post.url, timeOfDay(post.time)),
      post.earliest && el("span", "among the first"),
      mutable && post.author && el("a", { href: mute }, "mute author"),
    ),
  );
}

/** @param {string[]} links Those that a story's posts share. Each is shown whole. */
export const linkList = (links) =>
  links.length > 0 &&
  el(
    "ul.links",
    { "aria-label": "Shared links" },
    links.map((link) => el("li", outsideLink(link, isolated(link)))),
  );

/**
 * @param {Post[]} posts
 * @param {{mutable?: boolean}} options
 */
export function postList(posts, { mutable = false } = {}) {
  if (posts.length === 0) return el("p.muted", "No example post is kept.");
  return el(
    "ul.posts",
    posts.map((post) => postItem(post, mutable)),
  );
}
