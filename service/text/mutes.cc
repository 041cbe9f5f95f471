#include "text/mutes.h"

#include <algorithm>
#include <string>

#include <utility>
#include "core/hash.h"
#include "text/characters.h"
#include "text/tokenizer.h"

namespace groundswell::text {

std::string TermsOf(const Mute& mute) {
  const std::vector<Token> tokens = Tokenize(mute.term);
  if (tokens.empty() || tokens.front().kind == TokenKind::kUrl) return {};
  std::string joined;
  for (const Token& token : tokens) joined += token.SpellingIn(mute.term);
  // "Disney+" is not "Disney".
  if (mute.term.find_first_of("+#&", 1) != std::string::npos) return {};
  // A muted mention leaves the plain word alone, and a muted hashtag the mention.
  if (joined.find_first_of("@#$") == 0) return joined;
  return "#" + joined + (IsAllAscii(joined) ? " @" + joined : "");
}

void Mutes::ChangeAuthor(std::string_view author, int by) {
  authors_.Add(MarkOf(OfHandle(author)), by);
  authors_.Add(MarkOf({Erasure::Of::kAuthor, Hash(author)}), by);
}

void Mutes::Add(const Mute& mute) {
  if (!mute.author.empty()) ChangeAuthor(mute.author, 1);
  if (mute.term.empty()) return;
  const auto [known, is_new] = numbers_.try_emplace(Hash(mute.term));
  if (is_new) {
    known->second = std::ranges::find(entries_, 0, &Entry::mutes) - entries_.begin();
    entries_.resize(std::max<std::size_t>(entries_.size(), known->second + 1));
    entries_[known->second].name = std::make_shared<const Name>(mute.term);
    index_.Add(*entries_[known->second].name, known->second);
  }
  ++entries_[known->second].mutes;
}

void Mutes::Remove(const Mute& mute) {
  if (!mute.author.empty()) ChangeAuthor(mute.author, -1);
  if (mute.term.empty()) return;
  const NameIndex::Number number = numbers_.at(Hash(mute.term));
  if (--entries_[number].mutes > 0) return;
  index_.Remove(*std::exchange(entries_[number].name, nullptr), number);
  numbers_.erase(Hash(mute.term));
}

std::vector<Mention> Mutes::Find(Passage& passage) const {
  std::vector<NameIndex::Number> numbers;
  index_.FindCandidates(passage, numbers);
  std::vector<Mention> found;
  for (const NameIndex::Number number : numbers) entries_[number].name->Find(passage, found);
  std::ranges::sort(found);
  std::vector<Mention> apart;
  for (const Mention each : found) {
    if (apart.empty() || each.begin >= apart.back().end) apart.push_back(each);
    apart.back().end = std::max(apart.back().end, each.end);
  }
  return apart;
}

bool Mutes::CoversWordOf(std::string_view text) const {
  if (!has_words()) return false;
  thread_local Passage passage;
  passage.Read(text);
  return !Find(passage).empty();
}

bool Mutes::CoversAuthor(std::string_view author, std::string_view handle,
                         std::string_view ties) const {
  if (authors_.empty()) return false;
  Marks marks = MarksOf({.name = handle, .ties = ties});
  if (!author.empty()) marks.push_back(MarkOf(OfHandle(author)));
  return std::ranges::any_of(marks, [this](Mark mark) { return authors_.contains(mark); });
}

}  // namespace groundswell::text
