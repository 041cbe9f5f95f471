#include "text/mutes.h"

#include <algorithm>
#include <string>

#include "core/hash.h"
#include "text/tokenizer.h"

namespace groundswell::text {

std::string FormsOf(const Mute& mute) {
  const std::size_t start = mute.term.find_first_not_of("#@");
  if (start == std::string::npos) return mute.term;
  // A muted mention leaves the plain word alone.
  return mute.term + " @" + mute.term.substr(start);
}

void Mutes::Change(const Mute& mute, int by) {
  for (const Token& token : Tokenize(FormsOf(mute))) words_.Add(token.hash, by);
  if (mute.author.empty()) return;
  authors_.Add(MarkOf(OfHandle(mute.author)), by);
  authors_.Add(MarkOf({Erasure::Of::kAuthor, Hash(mute.author)}), by);
}

bool Mutes::CoversWordOf(std::string_view text) const {
  return has_words() && std::ranges::any_of(Tokenize(text), [this](const Token& token) {
           return CoversWord(token.hash);
         });
}

bool Mutes::CoversAuthor(std::string_view author, std::string_view handle,
                         std::string_view ties) const {
  if (authors_.empty()) return false;
  Marks marks = MarksOf({.name = handle, .ties = ties});
  if (!author.empty()) marks.push_back(MarkOf(OfHandle(author)));
  return std::ranges::any_of(marks, [this](Mark mark) { return authors_.contains(mark); });
}

}  // namespace groundswell::text
