#include "detect/watch_matcher.h"

#include <absl/strings/match.h>

#include <algorithm>
#include <span>
#include <utility>

#include "text/fold.h"
#include "text/stop_words.h"
#include "text/tokenizer.h"

namespace groundswell::detect {
namespace {

using Phrase = std::vector<TermHash>;

std::vector<Phrase> Spellings(std::span<const std::string> entries) {
  std::vector<Phrase> phrases;
  for (const std::string& entry : entries) {
    const std::vector<Token> tokens = text::Tokenize(entry);
    if (tokens.empty()) continue;
    Phrase& phrase = phrases.emplace_back();
    for (const Token& token : tokens) phrase.push_back(token.hash);
    if (tokens.size() == 1 && tokens[0].kind == TokenKind::kWord && !entry.starts_with('#')) {
      phrases.push_back({text::HashFolded("@" + entry)});
    }
  }
  return phrases;
}

bool HoldsAny(std::span<const Token> tokens, const std::vector<Phrase>& phrases) {
  return std::ranges::any_of(phrases, [tokens](const Phrase& phrase) {
    return !std::ranges::search(tokens, phrase, {}, &Token::hash).empty();
  });
}

// "pt" matches "pt" and "pt-BR".
bool IsLanguage(std::string_view tag, const std::string& wanted) {
  return absl::StartsWithIgnoreCase({tag.data(), tag.size()}, wanted) &&
         (tag.size() == wanted.size() || tag[wanted.size()] == '-' || tag[wanted.size()] == '_');
}

// The word under which a phrase is indexed.
TermHash KeyWordOf(const Phrase& phrase) {
  const auto telling = std::ranges::find_if_not(phrase, text::IsStopWord);
  return telling == phrase.end() ? phrase.front() : *telling;
}

}  // namespace

WatchMatcher::Slot WatchMatcher::Add(const WatchFilter& wanted) {
  if (free_.empty()) {
    free_.push_back(filters_.size());
    filters_.emplace_back();
    word_decides_.push_back(false);
  }
  const Slot slot = free_.back();
  free_.pop_back();

  Filter& filter = filters_[slot];
  for (const std::string& entry : wanted.all) filter.required.push_back(Spellings({&entry, 1}));
  if (!wanted.any.empty()) filter.required.push_back(Spellings(wanted.any));
  filter.forbidden = Spellings(wanted.none);
  filter.languages = wanted.languages;
  word_decides_[slot] =
      filter.required.size() == 1 && filter.forbidden.empty() && filter.languages.empty() &&
      std::ranges::all_of(filter.required[0], [](const Phrase& each) { return each.size() == 1; });

  if (filter.required.empty()) {
    wordless_.push_back(slot);
  } else {
    for (const Phrase& phrase : filter.required[0]) by_word_[KeyWordOf(phrase)].push_back(slot);
  }
  return slot;
}

void WatchMatcher::Remove(Slot slot) {
  const Filter filter = std::exchange(filters_[slot], {});
  free_.push_back(slot);
  if (filter.required.empty()) {
    std::erase(wordless_, slot);
    return;
  }
  for (const Phrase& phrase : filter.required[0]) {
    const auto entry = by_word_.find(KeyWordOf(phrase));
    entry->second.erase(std::ranges::find(entry->second, slot));
    if (entry->second.empty()) by_word_.erase(entry);
  }
}

void WatchMatcher::Match(const Record& record, std::vector<Slot>& matches) const {
  matches = wordless_;
  for (const Token& token : record.tokens) {
    if (const auto found = by_word_.find(token.hash); found != by_word_.end()) {
      matches.insert(matches.end(), found->second.begin(), found->second.end());
    }
  }
  if (matches.empty()) return;
  std::ranges::sort(matches);
  matches.erase(std::ranges::unique(matches).begin(), matches.end());
  std::erase_if(matches,
                [&](Slot slot) { return !word_decides_[slot] && !Passes(filters_[slot], record); });
}

bool WatchMatcher::Passes(const Filter& filter, const Record& record) {
  const auto is_spoken = [&](const std::string& each) {
    return IsLanguage(record.post.lang, each);
  };
  const auto is_held = [&](const OneOf& phrases) { return HoldsAny(record.tokens, phrases); };
  return (filter.languages.empty() || std::ranges::any_of(filter.languages, is_spoken)) &&
         std::ranges::all_of(filter.required, is_held) && !is_held(filter.forbidden);
}

}  // namespace groundswell::detect
