#include "topics/feed.h"

#include <array>
#include <numeric>
#include <string_view>

namespace groundswell::topics {
namespace {

constexpr std::uint64_t kFirstSmallTalk = 100'000;
constexpr std::uint64_t kFirstStoryWord = 1'000'000;
constexpr std::uint64_t kFirstNewWord = 100'000'000;

}  // namespace

std::string Word(std::uint64_t number) {
  constexpr std::string_view kConsonants = "bdfgklmnprstvz";
  constexpr std::string_view kVowels = "aeiou";
  std::string word = "qu";  // No stop word goes on as these do.
  for (int syllable = 0; syllable < 2 || number > 0; ++syllable) {
    word += kVowels[number % kVowels.size()];
    number /= kVowels.size();
    word += kConsonants[number % kConsonants.size()];
    number /= kConsonants.size();
  }
  return word;
}

std::string Writer::StoryWord(int story, int index) {
  return Word(kFirstStoryWord + static_cast<std::uint64_t>(story) * 100 + index);
}

std::string Writer::Story(int story, int first_word) {
  std::array<int, kStoryWords> order{};
  std::iota(order.begin(), order.end(), first_word);
  std::string text;
  for (int i = 0; i < 5; ++i) {
    std::swap(order[i], order[i + Below(kStoryWords - i)]);
    text += StoryWord(story, order[i]) + ' ';
  }
  return text + Chatter(2);
}

std::string Writer::Chatter(int words) {
  std::string text;
  for (int i = 0; i < words; ++i) text += Word(Below(1 + Below(1 + Below(20'000)))) + ' ';
  return text;
}

std::string Writer::SmallTalk() {
  std::string text;
  for (int i = 0; i < 5; ++i) text += Word(kFirstSmallTalk + Below(30)) + ' ';
  return text;
}

std::string Writer::NewWords(int words) {
  std::string text;
  for (int i = 0; i < words; ++i) text += Word(kFirstNewWord + new_words_++) + ' ';
  return text;
}

std::vector<std::string> Writer::Mix(int posts, int percent, int stories, int first_story) {
  std::vector<std::string> texts;
  texts.reserve(posts);
  for (int i = 0; i < posts; ++i) {
    texts.push_back(Below(100) < percent ? Story(first_story + Below(stories)) : Chatter());
  }
  return texts;
}

}  // namespace groundswell::topics
