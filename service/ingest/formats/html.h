#pragma once
#include <string>
#include <string_view>

namespace groundswell::ingest {

// The parser's time grows with the square of a tag's attributes.
inline constexpr std::size_t kLongestHtml = 64 << 10;

// The text of a piece of HTML in UTF-8. Paragraphs and breaks become new lines; inline tags leave
// no space, so a hashtag or a link that is split over spans stays whole. Runs on any thread.
std::string HtmlToText(std::string_view html);

// Undoes the three entities that Twitter and Reddit write.
void UnescapeMarkup(std::string& text);

}  // namespace groundswell::ingest
