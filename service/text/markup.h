#pragma once
#include <cstddef>
#include <string_view>

// What HTML, Slack and Discord write into a text, and a reader does not see as words.
namespace groundswell::text {

struct Markup {
  std::size_t size = 0;   // 0 if it is none. A label that follows a '|' is not part of it.
  std::string_view link;  // Of "<https://…>" and "<https://…|label>".
};

// What `text` starts with: a tag of HTML, or "<@U123>", "<#C123|", "<!here>", "<:name:123>" and
// their like.
Markup MarkupAt(std::string_view text);

// The size of the ":white_check_mark:" that `text` starts with, or 0.
std::size_t EmojiCodeAt(std::string_view text);

// Whether it has paragraphs, links or line breaks in HTML, as opposed to a mention of some tag.
bool IsHtml(std::string_view text);

}  // namespace groundswell::text
