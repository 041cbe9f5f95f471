#include "engine/watch_matcher.h"

#include <absl/strings/match.h>

#include <algorithm>

#include "text/fold.h"
#include "text/stop_words.h"
#include "text/tokenizer.h"

namespace groundswell::engine {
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

}  // namespace

WatchMatcher::WatchMatcher(std::span<const Watch> watches) {
  for (const Watch& watch : watches) {
    const auto index = static_cast<std::uint32_t>(filters_.size());
    Filter& filter = filters_.emplace_back();
    for (const std::string& entry : watch.filter.all)
      filter.required.push_back(Spellings({&entry, 1}));
    if (!watch.filter.any.empty()) filter.required.push_back(Spellings(watch.filter.any));
    filter.forbidden = Spellings(watch.filter.none);
    filter.languages = watch.filter.languages;
    word_decides_.push_back(filter.required.size() == 1 && filter.forbidden.empty() &&
                            filter.languages.empty() &&
                            std::ranges::all_of(filter.required[0], [](const Phrase& each) {
                              return each.size() == 1;
                            }));
    if (filter.required.empty()) {
      wordless_.push_back(index);
      continue;
    }
    for (const Phrase& phrase : filter.required.front()) {
      const auto telling = std::ranges::find_if_not(phrase, text::IsStopWord);
      by_word_[telling == phrase.end() ? phrase.front() : *telling].push_back(index);
    }
  }
}

void WatchMatcher::Match(const Record& record, std::vector<std::uint32_t>& matches) const {
  matches = wordless_;
  for (const Token& token : record.tokens) {
    if (const auto found = by_word_.find(token.hash); found != by_word_.end()) {
      matches.insert(matches.end(), found->second.begin(), found->second.end());
    }
  }
  if (matches.empty()) return;
  std::ranges::sort(matches);
  matches.erase(std::ranges::unique(matches).begin(), matches.end());
  std::erase_if(matches, [&](std::uint32_t index) {
    return !word_decides_[index] && !Passes(filters_[index], record);
  });
}

bool WatchMatcher::Passes(const Filter& filter, const Record& record) {
  const auto is_spoken = [&](const std::string& each) {
    return IsLanguage(record.post.lang, each);
  };
  const auto is_held = [&](const OneOf& phrases) { return HoldsAny(record.tokens, phrases); };
  return (filter.languages.empty() || std::ranges::any_of(filter.languages, is_spoken)) &&
         std::ranges::all_of(filter.required, is_held) && !is_held(filter.forbidden);
}

}  // namespace groundswell::engine
