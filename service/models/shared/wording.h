#pragma once
#include <vector>

#include "models/shared/word_topic_table.h"

// What a topic's words say about it, against the feed as a whole.
namespace groundswell::models {

// A topic's top words and their counts, as WordTopicTable::Profile gives them.
struct Profile {
  Query words;
  PerTerm counts{};
  float posts = 0;
};

// The words to show, the most telling first. Empty only if the profile is.
std::vector<WeightedTerm> TellingTerms(const Profile& profile, const text::Vocabulary& vocabulary);

// How much its posts have in common besides their one leading word, in nats a post. Near zero for
// a catch-all, which uses words as the feed does, and for posts that merely all say "love".
float Focus(const Profile& profile, const text::Vocabulary& vocabulary);

}  // namespace groundswell::models
