#pragma once
#include <span>
#include <vector>

#include "core/slice.h"
#include "engine/post_texts.h"
#include "engine/sequencer.h"
#include "text/vocabulary.h"

namespace groundswell::engine {

// Turns admitted records into posts as models see them: with a number in place of the text, and
// ids in place of the terms.
class Interner {
 public:
  // As many posts as the models take at once.
  struct Step {
    std::span<const Arrival> arrivals;
    std::size_t tokens = 0;  // The room that the vocabulary must have for them.
  };

  // Both outlive it.
  Interner(text::Vocabulary& vocabulary, PostTexts& texts)
      : vocabulary_(vocabulary), texts_(texts) {}

  // From the front of `arrivals`, and at least one.
  [[nodiscard]] Step NextStep(std::span<const Arrival> arrivals) const;

  // Counts the step's terms and keeps its texts. Muted names are no terms or clues. The posts are
  // valid until the next call.
  std::span<const SlicePost> Intern(const Step& step, const text::Mutes& mutes);
  // The record of each of those posts.
  [[nodiscard]] std::span<const Record* const> records() const { return records_; }

 private:
  // Valid until the next call.
  std::span<const Token> Unmuted(const Record& record, const text::Mutes& mutes);

  text::Vocabulary& vocabulary_;
  PostTexts& texts_;
  text::Passage passage_;
  std::vector<Token> unmuted_;
  std::vector<SlicePost> posts_;
  std::vector<const Record*> records_;
  std::vector<TermId> terms_;
  std::vector<Clue> clues_;
  std::vector<std::size_t> clue_ends_;
};

}  // namespace groundswell::engine
