#pragma once
#include <string_view>

#include "core/snapshot.h"
#include "core/topic.h"
#include "engine/post_texts.h"
#include "engine/recent_posts.h"
#include "text/vocabulary.h"

namespace groundswell::engine {

// Puts what models report into words: spellings, a label and example posts. Muted terms and erased
// posts are left out. A hidden post is left out of a topic, and has no text in an alert event.
class Describer {
 public:
  static constexpr std::size_t kMostTerms = 10;

  Describer(const text::Vocabulary& vocabulary, const PostTexts& texts, const RecentPosts& recent)
      : vocabulary_(vocabulary), texts_(texts), recent_(recent) {}

  // It has no terms if all of them are muted, or were only in posts that are gone.
  [[nodiscard]] TopicView Describe(const Topic& topic, std::string_view model) const;
  // Fills in the topic, state, label, terms, evidence and posts.
  [[nodiscard]] AlertEvent Describe(const Burst& burst) const;
  // Of those whose text is kept.
  [[nodiscard]] std::vector<std::string> IdsOf(std::span<const PostSeq> posts) const;

 private:
  [[nodiscard]] std::vector<WeightedTerm> Showable(std::span<const WeightedTerm> terms) const;

  // Takes out the terms and the counts that rest on erased and muted posts.
  void Discount(TopicView& view, std::vector<WeightedTerm>& terms) const;

  const text::Vocabulary& vocabulary_;
  const PostTexts& texts_;
  const RecentPosts& recent_;
};

}  // namespace groundswell::engine
