#include "codec/reasons.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace groundswell::codec {
namespace {

std::string_view InWords(Rule rule) {
  constexpr std::array<std::string_view, kRuleNames.size()> kWords = {
      "It was on an alert.",
      "Its posts belong to a story that has been told.",
      "Its posts belong to the watch's volume alert.",
      "It rose, as it usually does at this time of the day or the week.",
      "It rose, but its posts did not look enough like new news.",
      "It rose, but its posts are copies or reposts of one text.",
      "It rose, but within a single thread.",
      "Fewer than three authors who count have used it of late.",
      "It is used about as often as usual.",
      "No post had it in the hour up to that time.",
      "It was above its usual rate, but by too little to be examined.",
      "What was decided about it at that time is no longer remembered.",
      "Stop words, single letters and emoji are never evidence.",
      "It is muted, so it is not counted."};
  return kWords[static_cast<std::size_t>(rule)];
}

std::string Side(std::string_view name, const Grounds& grounds, bool in_favour) {
  std::vector<std::string_view> named;
  for (const auto& [ground, weight] : Weightiest(grounds)) {
    if ((weight > 0) == in_favour && named.size() < 3) named.push_back(codec::InWords(ground));
  }
  return named.empty() ? "" : fmt::format(" {}: {}.", name, fmt::join(named, "; "));
}

}  // namespace

std::vector<std::pair<Ground, float>> Weightiest(const Grounds& grounds) {
  constexpr float kLeast = 0.15F;
  std::vector<std::pair<Ground, float>> all;
  for (std::size_t i = 0; i < grounds.size(); ++i) {
    if (std::abs(grounds[i]) >= kLeast) all.emplace_back(static_cast<Ground>(i), grounds[i]);
  }
  std::ranges::stable_sort(all, std::greater{}, [](auto each) { return std::abs(each.second); });
  return all;
}

std::string_view InWords(Ground ground) {
  constexpr std::array<std::string_view, kGroundNames.size()> kWords = {
      "how sharply its use rose",
      "how many authors there are, and what they usually post",
      "how much else the posts have in common",
      "whether they share names or numbers",
      "whether these words have gone together before",
      "how many are copies or reposts",
      "how many threads they are in, and how many are top-level",
      "how many have links",
      "whether they read as reports or as chat",
      "how like they are to what has been told",
      "how fast and how restless the feed is"};
  return kWords[static_cast<std::size_t>(ground)];
}

std::string Reason(const Explanation& why, const AlertEvent* alert) {
  std::string reason(InWords(why.rule));
  if (alert != nullptr) {
    reason += fmt::format(
        " {} {}, which {} at {}.", why.topic == alert->topic ? "That is" : "Earlier it was in",
        ToString(alert->id), alert->state == AlertState::kFiring ? "fired" : "escalated",
        FormatTime(alert->time));
    if (!why.counts) reason += " The numbers are that alert's.";
  }
  if (why.scored)
    reason += Side("For", why.scored->grounds, true) + Side("Against", why.scored->grounds, false);
  return reason;
}

}  // namespace groundswell::codec
