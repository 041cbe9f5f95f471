#include "engine/mutes.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <ranges>

#include "text/tokenizer.h"

namespace groundswell::engine {
namespace {

std::string PlainName(std::string_view name) {
  std::string plain(name.substr(name.starts_with('@') ? 1 : 0));
  absl::AsciiStrToLower(&plain);
  return plain;
}

}  // namespace

Mutes::Mutes(std::span<const Mute> mutes) {
  for (const Mute& mute : mutes) {
    for (const Token& token : text::Tokenize(mute.term)) terms_.insert(token.hash);
    if (!mute.author.empty()) authors_.insert(PlainName(mute.author));
  }
}

bool Mutes::CoversAuthor(std::string_view author, std::string_view handle) const {
  const auto covers = [this](std::string_view name) {
    return !name.empty() && authors_.contains(PlainName(name));
  };
  return !authors_.empty() && (covers(author) || covers(handle));
}

bool Mutes::CoversWordOf(std::string_view text) const {
  return !terms_.empty() && std::ranges::any_of(text::Tokenize(text), [this](const Token& token) {
    return terms_.contains(token.hash);
  });
}

void Mutes::Apply(AlertEvent& event) const {
  std::erase_if(event.terms, [this](const std::string& term) { return CoversWordOf(term); });
  Relabel(event.label, event.terms);
  Relabel(event.first_label, event.terms);
  Apply(event.posts);
}

void Mutes::Apply(TopicView& topic) const {
  for (auto i = std::ssize(topic.terms); i-- > 0;) {
    if (!CoversWordOf(topic.terms[i])) continue;
    topic.terms.erase(topic.terms.begin() + i);
    topic.weights.erase(topic.weights.begin() + i);
  }
  Relabel(topic.label, topic.terms);
  Apply(topic.examples);
}

void Mutes::Apply(std::vector<Example>& posts) const {
  std::erase_if(posts,
                [this](const Example& post) { return CoversAuthor(post.author, post.handle); });
  if (terms_.empty()) return;
  for (Example& post : posts) {
    const std::vector<Token> tokens = text::Tokenize(post.text);
    for (const Token& token : std::views::reverse(tokens)) {
      if (terms_.contains(token.hash)) post.text.replace(token.offset, token.length, "***");
    }
  }
}

void Mutes::Relabel(std::string& label, std::span<const std::string> terms) const {
  if (CoversWordOf(label))
    label = absl::StrJoin(terms.first(std::min<std::size_t>(terms.size(), 3)), ", ");
}

}  // namespace groundswell::engine
