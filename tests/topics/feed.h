#pragma once
#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace groundswell::topics {

// A made-up word, different for each number.
std::string Word(std::uint64_t number);

// Writes made-up posts. The same seed and calls give the same posts with any standard library.
class Writer {
 public:
  static constexpr int kStoryWords = 8;

  explicit Writer(std::uint64_t seed) : random_(seed) {}

  // Word `index` of story number `story`. No other story or kind of post uses it.
  static std::string StoryWord(int story, int index);

  // Five of the story's words from `first_word` on, and two of chatter.
  std::string Story(int story, int first_word = 0);
  // Unrelated words from a vocabulary of thousands, of which some are common.
  std::string Chatter(int words = 7);
  // Five of just thirty words.
  std::string SmallTalk();
  // Words that no post has used before.
  std::string NewWords(int words);

  // Chatter, in which each of the stories from `first_story` on has an equal part of `percent`.
  std::vector<std::string> Mix(int posts, int percent, int stories, int first_story = 0);

  int Below(int bound) { return static_cast<int>(random_() % static_cast<std::uint64_t>(bound)); }

 private:
  std::mt19937_64 random_;
  std::uint64_t new_words_ = 0;
};

}  // namespace groundswell::topics
