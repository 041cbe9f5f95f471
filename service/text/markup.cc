#include "text/markup.h"

#include <absl/strings/match.h>

#include <algorithm>

#include "text/characters.h"

namespace groundswell::text {
namespace {

constexpr std::size_t kLongestCode = 48;

// What stands between '<' and '>'.
bool IsHtmlTag(std::string_view inside) {
  constexpr std::string_view kNames[] = {
      "a",    "b",     "blockquote", "br", "code", "del",    "div", "em",  "figure",
      "font", "h1",    "h2",         "h3", "h4",   "hr",     "i",   "img", "li",
      "ol",   "p",     "pre",        "s",  "span", "strong", "sub", "sup", "table",
      "td",   "tbody", "th",         "tr", "u",    "ul",     "wbr"};
  inside.remove_prefix(inside.starts_with('/') ? 1 : 0);
  const std::string_view name = inside.substr(0, inside.find_first_of(" /\n"));
  const std::string_view rest = inside.substr(name.size());
  // "x<a and b>y" has no attribute.
  const bool is_well_formed = rest.find_first_not_of(" /") == std::string_view::npos ||
                              rest.find('=') != std::string_view::npos;
  return is_well_formed && std::ranges::any_of(kNames, [name](std::string_view each) {
           return absl::EqualsIgnoreCase({each.data(), each.size()}, {name.data(), name.size()});
         });
}

bool IsChatMarkup(std::string_view inside) {
  if (inside.size() < 3 || inside.find(' ') != std::string_view::npos) return false;
  const bool names_id =
      (inside[0] == '@' || inside[0] == '#') && std::ranges::any_of(inside, IsAsciiDigit);
  return names_id || inside[0] == '!' || inside[0] == ':' || inside.starts_with("a:") ||
         inside.starts_with("t:") || inside.starts_with("mailto:");
}

}  // namespace

Markup MarkupAt(std::string_view text) {
  // It stops at the next '<', so no byte is read twice.
  const std::size_t end = text.find_first_of("<>", 1);
  if (end == std::string_view::npos || text[end] != '>') return {};
  const std::string_view inside = text.substr(1, end - 1);
  const std::string_view head = inside.substr(0, inside.find('|'));
  if ((head.starts_with("https://") || head.starts_with("http://")) &&
      head.find(' ') == std::string_view::npos)
    return {head.size() + 2, head};
  if (IsChatMarkup(head)) return {head.size() + 2};
  return {IsHtmlTag(inside) || inside.starts_with("!--") ? end + 1 : 0};
}

std::size_t EmojiCodeAt(std::string_view text) {
  const std::size_t end = text.substr(0, kLongestCode).find(':', 1);
  const auto is_of_code = [](char c) {
    return (c >= 'a' && c <= 'z') || IsAsciiDigit(c) || c == '_' || c == '-' || c == '+';
  };
  return end != std::string_view::npos && end > 1 &&
                 std::ranges::all_of(text.substr(1, end - 1), is_of_code)
             ? end + 1
             : 0;
}

bool IsHtml(std::string_view text) {
  constexpr std::string_view kSigns[] = {"</p>", "</a>",  "</div>", "</span>",
                                         "<br>", "<br/>", "<br />"};
  return text.find('<') != std::string_view::npos &&
         std::ranges::any_of(kSigns, [text](std::string_view sign) {
           return text.find(sign) != std::string_view::npos;
         });
}

}  // namespace groundswell::text
