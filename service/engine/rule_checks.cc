#include "engine/rule_checks.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>

#include "text/languages.h"
#include "text/one_line.h"
#include "text/tokenizer.h"

namespace groundswell::engine {
namespace {

constexpr std::size_t kLongestId = 64;
constexpr std::size_t kLongestEntry = 256;
constexpr std::size_t kMostEntries = 500;

template <typename... Args>
Error Invalid(fmt::format_string<Args...> format, Args&&... args) {
  return {Code::kInvalidConfig, fmt::format(format, std::forward<Args>(args)...)};
}

bool IsName(std::string_view name) {
  return !name.empty() && name.size() <= kLongestId && std::ranges::all_of(name, [](char c) {
    return absl::ascii_isalnum(c) || c == '-' || c == '_';
  });
}

Status CheckSensitivity(double sensitivity, std::string_view of) {
  if (sensitivity >= 0.1 && sensitivity <= 10) return {};
  return Invalid("{}sensitivity must be from 0.1 to 10", of);
}

// `count` is that of all the rules of its kind.
Status CheckRoomAndId(std::string_view id, std::string_view kind, std::size_t count,
                      std::size_t most) {
  if (count > most) return Invalid("there is room for at most {} {} rules", most, kind);
  if (IsName(id)) return {};
  return Invalid("a {} needs an id of 1 to {} letters, digits, '-' or '_'", kind, kLongestId);
}

template <typename Rule>
Status CheckPlace(const Rule& rule, const RuleList<Rule>& others, std::string_view kind,
                  std::size_t most) {
  const std::size_t count = others.size() + (others.Find(rule.id) == nullptr ? 1 : 0);
  return CheckRoomAndId(rule.id, kind, count, most);
}

template <typename Rule>
Status CheckIds(const std::vector<Rule>& rules, std::string_view kind, std::size_t most) {
  for (const Rule& rule : rules) RETURN_IF_ERROR(CheckRoomAndId(rule.id, kind, rules.size(), most));
  const auto twice = std::ranges::adjacent_find(rules, {}, &Rule::id);
  if (twice != rules.end())
    return Invalid("there are two {} rules with the id {}", kind, twice->id);
  return {};
}

Status CheckWatch(const Watch& watch) {
  const WatchFilter& filter = watch.filter;
  if (filter.any.empty() && filter.all.empty() && filter.languages.empty()) {
    return Invalid("watch {}: give it `any`, `all` or `languages`", watch.id);
  }
  if (filter.any.size() + filter.all.size() + filter.none.size() + filter.languages.size() >
      kMostEntries) {
    return Invalid("watch {}: it has over {} entries", watch.id, kMostEntries);
  }
  for (const auto* list : {&filter.any, &filter.all, &filter.none}) {
    for (const std::string& entry : *list) {
      if (entry.size() > kLongestEntry || text::Tokenize(entry).empty()) {
        return Invalid("watch {}: each term or phrase needs a word, and at most {} bytes", watch.id,
                       kLongestEntry);
      }
    }
  }
  return CheckSensitivity(watch.sensitivity, fmt::format("watch {}: ", watch.id));
}

Status CheckLanguages(const Watch& watch) {
  for (const std::string& tag : watch.filter.languages) {
    if (IsName(tag) && !text::LanguageOf(tag).empty()) continue;
    return Invalid("watch {}: '{}' is no language; give a code such as en, ja or pt-BR", watch.id,
                   text::OneLine(tag, kLongestId));
  }
  return {};
}

Status CheckMute(const Mute& mute) {
  if (mute.term.empty() == mute.author.empty()) {
    return Invalid("mute {}: give it either `term` or `author`", mute.id);
  }
  if (mute.term.size() + mute.author.size() > kLongestEntry) {
    return Invalid("mute {}: it is over {} bytes", mute.id, kLongestEntry);
  }
  if (!mute.term.empty() && text::Tokenize(mute.term).empty())
    return Invalid("mute {}: `term` needs a word", mute.id);
  return {};
}

}  // namespace

Status CheckRules(const Rules& rules, std::size_t most_watches) {
  RETURN_IF_ERROR(CheckSensitivity(rules.sensitivity, ""));
  RETURN_IF_ERROR(CheckIds(rules.watches, "watch", most_watches));
  RETURN_IF_ERROR(CheckIds(rules.mutes, "mute", kMostMutes));
  for (const Watch& watch : rules.watches) {
    RETURN_IF_ERROR(CheckWatch(watch));
    // The others are stored ones, which must open whatever they hold.
    if (watch.read_only) RETURN_IF_ERROR(CheckLanguages(watch));
  }
  for (const Mute& mute : rules.mutes) RETURN_IF_ERROR(CheckMute(mute));
  return {};
}

Status CheckEdit(const RuleEdit& edit, const RuleSet& rules, std::size_t most_watches) {
  if (const auto* upsert = std::get_if<UpsertWatch>(&edit)) {
    RETURN_IF_ERROR(CheckPlace(upsert->watch, rules.watches(), "watch", most_watches));
    RETURN_IF_ERROR(CheckWatch(upsert->watch));
    return CheckLanguages(upsert->watch);
  }
  if (const auto* upsert = std::get_if<UpsertMute>(&edit)) {
    RETURN_IF_ERROR(CheckPlace(upsert->mute, rules.mutes(), "mute", kMostMutes));
    return CheckMute(upsert->mute);
  }
  const auto* all = std::get_if<ReplaceRules>(&edit);
  return all == nullptr ? Status() : CheckRules(all->rules, most_watches);
}

}  // namespace groundswell::engine
