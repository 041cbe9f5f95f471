#include "codec/support.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "text/clues.h"
#include "text/tokenizer.h"

namespace groundswell::codec {
namespace {

std::vector<Clue> CluesOf(std::string_view text) {
  std::vector<Clue> clues;
  for (const Token& token : text::Tokenize(text))
    clues.push_back(text::ClueOfWord(token.SpellingIn(text)));
  return clues;
}

}  // namespace

void Support::Add(std::span<const Example> posts) {
  for (const Example& post : posts) posts_.push_back(CluesOf(post.text));
}

bool Support::Has(std::string_view words) const {
  const std::vector<Clue> wanted = CluesOf(words);
  return std::ranges::any_of(
      posts_, [&wanted](const auto& post) { return !std::ranges::search(post, wanted).empty(); });
}

std::string Support::Reword(std::string_view label, std::span<const std::string> terms) const {
  std::vector<std::string> kept;
  const std::vector<std::string> phrases = absl::StrSplit(std::string(label), ", ");
  for (const std::string& phrase : phrases) {
    if (std::ranges::count(terms, phrase) > 0 || Has(phrase)) {
      kept.push_back(phrase);
      continue;
    }
    Support own;
    own.posts_.push_back(CluesOf(phrase));
    std::ranges::copy_if(terms, std::back_inserter(kept),
                         [&own](const std::string& term) { return own.Has(term); });
  }
  if (kept.empty()) kept.assign(terms.begin(), terms.begin() + std::min(std::ssize(terms), 3L));
  return kept.empty() ? std::string(kWithdrawn) : absl::StrJoin(kept, ", ");
}

void DropUnsupported(AlertEvent& event) {
  if (std::ranges::none_of(event.posts, HasChanged) &&
      std::ranges::none_of(event.sources, HasChanged)) {
    return;
  }
  Support support;
  support.Add(event.posts);
  support.Add(event.sources);
  std::erase_if(event.terms, [&support](const std::string& term) { return !support.Has(term); });
  event.label = support.Reword(event.label, event.terms);
  event.first_label = support.Reword(event.first_label, event.terms);
}

void DropTerms(TopicView& topic, const std::function<bool(const std::string&)>& goes) {
  for (auto i = std::ssize(topic.terms); i-- > 0;) {
    if (!goes(topic.terms[i])) continue;
    topic.terms.erase(topic.terms.begin() + i);
    topic.weights.erase(topic.weights.begin() + i);
  }
  Support support;
  support.Add(topic.examples);
  topic.label = support.Reword(topic.label, topic.terms);
}

}  // namespace groundswell::codec
