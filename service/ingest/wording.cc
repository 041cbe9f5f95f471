#include "ingest/wording.h"

#include "core/record.h"
#include "text/one_line.h"

namespace groundswell::ingest {
namespace {

constexpr std::size_t kLongestPart = 2048;      // Bytes.
constexpr std::size_t kLongestText = 16 << 10;  // A longer one gets nothing more.

bool IsNew(std::string_view part, const std::string& text) {
  return part.find_first_not_of(" \n") != std::string_view::npos && text.size() < kLongestText &&
         text.find(part.substr(0, kLongestPart)) == std::string::npos;
}

}  // namespace

void AppendOwn(std::string_view line, std::string& text) {
  if (IsNew(line, text))
    text.append(text.empty() ? "" : "\n").append(text::Shortened(line, kLongestPart));
}

void AppendBorrowed(std::initializer_list<std::string_view> parts, std::string& text) {
  for (const std::string_view part : parts) {
    if (!IsNew(part, text)) continue;
    text.append(text.empty() ? "" : "\n")
        .append(kBorrowedSign)
        .append(text::Shortened(part, kLongestPart));
  }
}

}  // namespace groundswell::ingest
