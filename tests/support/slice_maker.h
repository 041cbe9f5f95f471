#pragma once
#include <span>
#include <string>
#include <vector>

#include "core/hash.h"
#include "core/slice.h"
#include "text/clues.h"
#include "text/style.h"
#include "text/tokenizer.h"
#include "text/vocabulary.h"

namespace groundswell::testing_support {

struct TextPost {
  std::string id;
  Time time;
  std::string author;
  std::string text;
  bool backfill = false;
  std::string reply_to;
};

// Turns texts into slices as the engine does, for tests of one model.
class SliceMaker {
 public:
  explicit SliceMaker(std::size_t vocabulary_size = 1U << 16) : vocabulary_(vocabulary_size) {}

  // The slice is valid until the next call. Pass evicted() to ForgetTerms before learning from it.
  Slice Make(std::span<const TextPost> posts) {
    std::vector<std::vector<Token>> tokens;
    std::size_t token_count = 0;
    for (const TextPost& post : posts) {
      token_count += tokens.emplace_back(text::Tokenize(post.text)).size();
    }
    evicted_ = vocabulary_.room() < token_count ? vocabulary_.Evict() : std::vector<TermId>{};
    terms_.assign(posts.size(), {});
    clues_.assign(posts.size(), {});
    posts_.clear();
    for (std::size_t i = 0; i < posts.size(); ++i) {
      vocabulary_.AddPost(posts[i].text, tokens[i], terms_[i]);
      posts_.push_back({.seq = {next_seq_++},
                        .key = {Hash(posts[i].id)},
                        .author = {Hash(posts[i].author)},
                        .time = posts[i].time,
                        .terms = terms_[i],
                        .repost = posts[i].text.starts_with("RT @"),
                        .backfill = posts[i].backfill});
      text::AppendMoreClues(posts[i].text, tokens[i], clues_[i]);
      vocabulary_.AppendNames(posts[i].text, clues_[i]);
      posts_.back().more_clues = clues_[i];
      posts_.back().style = text::StyleOf(posts[i].text, tokens[i]);
      if (!posts[i].reply_to.empty()) posts_.back().reply_to = {Hash(posts[i].reply_to)};
      time_ = std::max(time_, posts[i].time);
    }
    return {.time = time_, .posts = posts_};
  }

  [[nodiscard]] std::span<const TermId> evicted() const { return evicted_; }
  text::Vocabulary& vocabulary() { return vocabulary_; }

 private:
  text::Vocabulary vocabulary_;
  std::vector<TermId> evicted_;
  std::vector<std::vector<TermId>> terms_;
  std::vector<std::vector<Clue>> clues_;
  std::vector<SlicePost> posts_;
  std::uint64_t next_seq_ = 0;
  Time time_;
};

}  // namespace groundswell::testing_support
