#include "codec/headline.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <cmath>

#include "core/record.h"
#include "text/clues.h"
#include "text/one_line.h"
#include "text/sentences.h"
#include "text/stop_words.h"
#include "text/style.h"
#include "text/tokenizer.h"

namespace groundswell::codec {
namespace {

constexpr std::size_t kLongest = 140;
constexpr std::size_t kMostLinks = 3;
constexpr std::size_t kPostsRead = 8;
constexpr double kFullSentence = 8;  // Words. A shorter one seldom says who did what.

// Without links, and without the names that it is addressed to or reposted from.
std::string Prose(std::string_view text) {
  std::string prose;
  std::size_t copied = 0;
  const std::vector<Token> tokens = text::Tokenize(text);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool opens_repost = i + 1 < tokens.size() && tokens[i + 1].kind == TokenKind::kAddressee;
    if (tokens[i].kind != TokenKind::kUrl && tokens[i].kind != TokenKind::kAddressee &&
        !opens_repost)
      continue;
    prose += text.substr(copied, tokens[i].offset - copied);
    copied = tokens[i].offset + tokens[i].length;
    if (text.substr(copied).starts_with(':')) ++copied;
  }
  prose += text.substr(copied);
  // Markdown's marks, and the entities that feeds leave in their text.
  return absl::StrReplaceAll(prose, {{"]()", " "},
                                     {kBorrowedSign.data(), ""},
                                     {"](", " "},
                                     {"[", ""},
                                     {"]", ""},
                                     {"()", ""},
                                     {"&amp;", "&"},
                                     {"&gt;", ">"},
                                     {"&lt;", "<"},
                                     {"&#x200B;", ""},
                                     {"\\", ""},
                                     {"***", "***"},
                                     {"**", ""}});
}

std::string Trimmed(std::string_view sentence) {
  sentence.remove_prefix(std::min(sentence.find_first_not_of(" \t\r\n>-:|"), sentence.size()));
  sentence = sentence.substr(0, sentence.find_last_not_of(" \t\r\n-:|,(") + 1);
  std::string line = text::OneLine(sentence, kLongest - 1);
  // A cut falls between words, where there are any.
  const std::size_t space = line.rfind(' ');
  if (line.ends_with("…") && !sentence.ends_with("…") && space != std::string::npos &&
      space > line.size() / 2)
    line.replace(space, std::string::npos, "…");
  return line;
}

double MeritOf(std::string_view sentence, std::span<const Clue> terms) {
  const std::vector<Token> tokens = text::Tokenize(sentence);
  std::vector<Clue> clues;
  for (const Token& token : tokens) {
    if (CanBeTerm(token.kind) && !text::IsStopWord(token.hash))
      clues.push_back(text::ClueOfWord(token.SpellingIn(sentence)));
  }
  double held = 0.05;
  for (std::size_t rank = 0; rank < terms.size(); ++rank) {
    if (std::ranges::count(clues, terms[rank]) > 0)
      held += 1 / (1 + 0.35 * static_cast<double>(rank));
  }
  const Style style = text::StyleOf(sentence, tokens);
  const double words = static_cast<double>(clues.size()) - style.tags / 2.;
  const auto factor = [style](Style::Mark mark, double by) { return style.Has(mark) ? by : 1; };
  return held * std::sqrt(std::clamp(words / kFullSentence, 0.01, 1.0)) *
         factor(Style::kQuestion, 0.6) * factor(Style::kFirstPerson, 0.85) *
         factor(Style::kChatty, 0.85) * factor(Style::kReporting, 1.15);
}

}  // namespace

std::string MakeHeadline(std::span<const Example> posts, std::span<const std::string> terms) {
  std::vector<Clue> clues;
  for (const std::string& term : terms) clues.push_back(text::ClueOfWord(term));
  std::string headline;
  double best = 0;
  const auto consider = [&](std::string_view words, double factor) {
    std::string line = Trimmed(words);
    if (const double merit = line.empty() ? 0 : factor * MeritOf(line, clues); merit > best) {
      best = merit;
      headline = std::move(line);
    }
  };
  double standing = 1;  // Of the post.
  for (const Example& post : posts.first(std::min(posts.size(), kPostsRead))) {
    const std::string prose = Prose(post.text);
    const std::vector<std::string_view> sentences = text::Sentences(prose);
    // A report leads with its news, and links to its source.
    const bool has_link = post.text.find("://") != std::string::npos;
    for (std::size_t i = 0; i < sentences.size(); ++i) {
      const double place = (i == 0 ? 1 : 0.85) * (has_link ? 1 : 0.8);
      consider(sentences[i], standing * place);
      // Who did it and what they did may be a sentence each.
      if (i + 1 < sentences.size() && sentences[i].size() < kLongest * 2 / 3)
        consider(absl::StrCat(Trimmed(sentences[i]), " ", Trimmed(sentences[i + 1])),
                 standing * place * 0.88);
    }
    standing *= 0.9;
  }
  if (!headline.empty()) return headline;
  // Posts of nothing but a link.
  const std::vector<std::string> links = FindLinks(posts, {});
  return links.empty() ? "" : text::OneLine(links.front(), kLongest - 1);
}

std::vector<std::string> FindLinks(std::span<const Example> posts, std::span<const Clue> ranked) {
  struct Found {
    Clue clue;
    std::string_view url;
    int posts = 0;
  };
  std::vector<Found> found;
  for (const Example& post : posts) {
    if (post.text.find("://") == std::string::npos) continue;
    for (const Token& token : text::Tokenize(post.text)) {
      const std::string_view url = token.SpellingIn(post.text);
      if (!text::IsWholeLink(token, post.text) || !url.starts_with("http")) continue;
      const Clue clue = text::ClueOfLink(url);
      auto entry = std::ranges::find(found, clue, &Found::clue);
      if (entry == found.end()) entry = found.insert(entry, {clue, url});
      ++entry->posts;
    }
  }
  std::ranges::stable_sort(found, {}, [ranked](const Found& each) {
    return std::pair(std::ranges::find(ranked, each.clue) - ranked.begin(), -each.posts);
  });
  found.resize(std::min(found.size(), kMostLinks));
  std::vector<std::string> links;
  links.reserve(found.size());
  for (const Found& each : found) links.emplace_back(each.url);
  return links;
}

void AddHeadline(TopicView& topic) {
  if (!topic.burst) return;
  topic.headline = MakeHeadline(topic.examples, topic.terms);
  topic.links = FindLinks(topic.examples, {});
}

}  // namespace groundswell::codec
