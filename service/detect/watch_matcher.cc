#include "detect/watch_matcher.h"

#include <absl/strings/match.h>

#include <algorithm>
#include <utility>

#include "text/languages.h"

namespace groundswell::detect {
namespace {

// "pt" matches "pt", "pt-BR" and "Portuguese", and "pt-BR" only that.
bool IsLanguage(std::string_view tag, const std::string& wanted) {
  if (absl::StartsWithIgnoreCase({tag.data(), tag.size()}, wanted) &&
      (tag.size() == wanted.size() || tag[wanted.size()] == '-' || tag[wanted.size()] == '_')) {
    return true;
  }
  const std::string_view language = text::LanguageOf(tag);
  return !language.empty() && wanted.find_first_of("-_") == std::string::npos &&
         language == text::LanguageOf(wanted);
}

}  // namespace

WatchMatcher::Slot WatchMatcher::Add(const WatchFilter& wanted) {
  if (free_.empty()) {
    free_.push_back(filters_.size());
    filters_.emplace_back();
    key_decides_.push_back(false);
  }
  const Slot slot = free_.back();
  free_.pop_back();

  Filter& filter = filters_[slot];
  for (const std::string& entry : wanted.all) filter.required.push_back({text::Name(entry)});
  if (!wanted.any.empty()) filter.required.emplace_back(wanted.any.begin(), wanted.any.end());
  filter.forbidden = OneOf(wanted.none.begin(), wanted.none.end());
  filter.languages = wanted.languages;
  key_decides_[slot] = filter.required.size() == 1 && filter.forbidden.empty() &&
                       filter.languages.empty() &&
                       std::ranges::all_of(filter.required[0], &text::Name::is_simple);

  if (filter.required.empty()) {
    wordless_.push_back(slot);
  } else {
    for (const text::Name& name : filter.required[0]) index_.Add(name, slot);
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
  for (const text::Name& name : filter.required[0]) index_.Remove(name, slot);
}

void WatchMatcher::Match(const Record& record, std::vector<Slot>& matches) {
  passage_.Read(record.post.text, record.tokens, record.post.lang);
  matches = wordless_;
  index_.FindCandidates(passage_, matches);
  std::erase_if(matches, [&](Slot slot) {
    return !key_decides_[slot] && !Passes(filters_[slot], record.post.lang);
  });
}

bool WatchMatcher::Passes(const Filter& filter, std::string_view lang) {
  const auto is_spoken = [lang](const std::string& each) { return IsLanguage(lang, each); };
  const auto is_held = [this](const OneOf& names) {
    return std::ranges::any_of(names,
                               [this](const text::Name& name) { return name.IsIn(passage_); });
  };
  return (filter.languages.empty() || std::ranges::any_of(filter.languages, is_spoken)) &&
         std::ranges::all_of(filter.required, is_held) && !is_held(filter.forbidden);
}

}  // namespace groundswell::detect
