#include "text/mutes.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <string>

#include "core/hash.h"
#include "text/tokenizer.h"

namespace groundswell::text {
namespace {

std::uint64_t HashName(std::string_view name) {
  std::string plain(name.substr(name.starts_with('@') ? 1 : 0));
  absl::AsciiStrToLower(&plain);
  return Hash(plain);
}

}  // namespace

std::string FormsOf(const Mute& mute) {
  const std::size_t start = mute.term.find_first_not_of("#@");
  if (start == std::string::npos) return mute.term;
  // A muted mention leaves the plain word alone.
  return mute.term + " @" + mute.term.substr(start);
}

void Mutes::Change(const Mute& mute, int by) {
  for (const Token& token : Tokenize(FormsOf(mute))) words_.Add(token.hash, by);
  if (!mute.author.empty()) authors_.Add(HashName(mute.author), by);
}

bool Mutes::CoversWordOf(std::string_view text) const {
  return has_words() && std::ranges::any_of(Tokenize(text), [this](const Token& token) {
           return CoversWord(token.hash);
         });
}

bool Mutes::CoversAuthor(std::string_view author, std::string_view handle) const {
  const auto covers = [this](std::string_view name) {
    return !name.empty() && authors_.contains(HashName(name));
  };
  return !authors_.empty() && (covers(author) || covers(handle));
}

}  // namespace groundswell::text
