#include "detect/bursts/kin.h"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "text/fold.h"

namespace groundswell::detect::bursts {
namespace {

constexpr std::size_t kShortestWord = 3;
constexpr std::size_t kStem = 5;

// "HarbourFire" has a word at F, and so has "NSWFire".
bool StartsWord(std::string_view tag, std::size_t at) {
  return absl::ascii_isupper(tag[at]) &&
         (absl::ascii_islower(tag[at - 1]) ||
          (at + 1 < tag.size() && absl::ascii_islower(tag[at + 1])));
}

}  // namespace

void AppendParts(TermId tag, const text::Vocabulary& vocabulary, std::vector<TermId>& terms) {
  std::string_view spelling = vocabulary.Spelling(tag);
  if (!spelling.starts_with('#')) return;
  spelling.remove_prefix(1);
  const auto append = [&](std::string_view word) {
    if (word.size() < kShortestWord) return;
    const auto part = vocabulary.Find(text::HashFolded(word));
    if (part && !vocabulary.IsExcluded(*part) && std::ranges::find(terms, *part) == terms.end()) {
      terms.push_back(*part);
    }
  };
  std::size_t from = 0;
  for (std::size_t at = 1; at < spelling.size(); ++at) {
    if (!StartsWord(spelling, at)) continue;
    append(spelling.substr(from, at - from));
    from = at;
  }
  if (from > 0) append(spelling.substr(from));
}

bool IsKin(std::string_view word, std::string_view name) {
  if (word == name) return true;
  const auto [shorter, longer] = std::minmax(
      word, name, [](std::string_view a, std::string_view b) { return a.size() < b.size(); });
  if (shorter.size() >= kStem) {
    return longer.starts_with(shorter.substr(0, kStem)) ||
           longer.find(shorter) != std::string_view::npos;
  }
  // A short name counts only at one end of a compound: "jfk" in "jfkdelays", "fire" in "wildfire".
  if (name.size() < kShortestWord || word.size() <= name.size() + kShortestWord) return false;
  return word.starts_with(name) || (name.size() > kShortestWord && word.ends_with(name));
}

}  // namespace groundswell::detect::bursts
