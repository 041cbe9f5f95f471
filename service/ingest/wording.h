#pragma once
#include <initializer_list>
#include <string>
#include <string_view>

// Puts together all that a post says.
namespace groundswell::ingest {

// Appends a line of the author's own, such as a picture's alt text, unless `text` has it.
void AppendOwn(std::string_view line, std::string& text);
// The same for the parts of a card or a quoted post, each after kBorrowedSign. Call it last.
void AppendBorrowed(std::initializer_list<std::string_view> parts, std::string& text);

}  // namespace groundswell::ingest
