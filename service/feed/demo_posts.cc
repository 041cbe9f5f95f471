#include "feed/demo_posts.h"

#include <fmt/core.h>

#include <array>

#include "codec/json.h"
#include "feed/demo_script.h"

namespace groundswell::feed {
namespace {

using namespace std::chrono_literals;

constexpr Duration kFirstStory = 5s;
constexpr Duration kBetweenStories = 60s;
constexpr Duration kStoryLength = 45s;
constexpr std::size_t kAuthors = 50'000;

// An invented name for each number.
std::string Place(std::size_t number) {
  constexpr auto kStarts = std::to_array<std::string_view>(
      {"Kel", "Brack", "Orm", "Thistle", "Vant", "Harrow", "Lud", "Quen", "Marl", "Eller", "Dun"});
  constexpr auto kMiddles =
      std::to_array<std::string_view>({"", "en", "ing", "er", "is", "a", "o"});
  constexpr auto kEnds =
      std::to_array<std::string_view>({"mouth", "wick", "ford", "holme", "stead", "haven", "bury",
                                       "gate", "mere", "thorpe", "by", "dale", "port"});
  return fmt::format("{}{}{}", kStarts[number % kStarts.size()], kMiddles[number % kMiddles.size()],
                     kEnds[number % kEnds.size()]);
}

// Removes the "(a|b|c)" that `pattern` starts with, and returns its choices, which may nest.
std::vector<std::string_view> TakeChoices(std::string_view& pattern) {
  std::vector<std::string_view> choices;
  std::size_t begin = 1;
  for (std::size_t at = 1, depth = 1; depth > 0; ++at) {
    if (depth == 1 && (pattern[at] == '|' || pattern[at] == ')')) {
      choices.push_back(pattern.substr(begin, at - begin));
      begin = at + 1;
    }
    if (pattern[at] == '(') ++depth;
    if (pattern[at] == ')') --depth;
  }
  pattern.remove_prefix(begin);
  return choices;
}

}  // namespace

DemoPosts::DemoPosts(Time start, std::uint64_t seed)
    : start_(start), next_(start - kLeadIn), random_(seed) {}

std::vector<std::string> DemoPosts::Until(Time time) {
  std::vector<std::string> posts;
  for (; next_ < time; next_ += Duration(1s) / kPostsPerSecond) {
    // A story takes a fifth of the posts at first, and dies away.
    const Duration since_first = next_ - start_ - kFirstStory;
    const Duration left = kStoryLength - since_first % kBetweenStories;
    const bool on_story = since_first >= 0s && Duration(Below(5 * kStoryLength.count())) < left;
    std::string text = Expand(demo::Opening(), "");
    text += on_story ? StoryPost(since_first / kBetweenStories) : Chatter();
    text += Expand(demo::Closing(), "");
    posts.push_back(codec::Serialise({{"id", std::to_string(ToMillis(next_))},
                                      {"time", FormatTime(next_)},
                                      {"author", fmt::format("reader{}", Below(kAuthors))},
                                      {"lang", "en"},
                                      {"text", text}}));
  }
  return posts;
}

std::string DemoPosts::Chatter() {
  return Expand(demo::Themes()[Skewed(demo::Themes().size())], "");
}

std::string DemoPosts::StoryPost(std::size_t story) {
  return Expand(demo::Stories()[story % demo::Stories().size()], Place(story));
}

std::string DemoPosts::Expand(std::string_view pattern, std::string_view place) {
  constexpr std::string_view kPlace = "{place}";
  std::string text;
  while (!pattern.empty()) {
    if (pattern.starts_with(kPlace)) {
      text += place;
      pattern.remove_prefix(kPlace.size());
    } else if (pattern.front() != '(') {
      text += pattern.front();
      pattern.remove_prefix(1);
    } else {
      const std::vector<std::string_view> choices = TakeChoices(pattern);
      text += Expand(choices[Below(choices.size())], place);
    }
  }
  return text;
}

}  // namespace groundswell::feed
