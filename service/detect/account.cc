#include "detect/account.h"

#include <algorithm>
#include <ranges>

#include "detect/columns.h"

namespace groundswell::detect {
namespace {

constexpr std::size_t kKept = 12;  // So that a few deletes leave enough.
constexpr std::size_t kLinks = 3;
constexpr std::size_t kLatest = 16;

std::vector<std::pair<Clue, PostSeq>> LinksOf(std::span<const PostIndex> posts,
                                              const Window& window) {
  std::vector<std::pair<int, std::pair<Clue, PostSeq>>> all;
  for (const PostIndex at : posts) {
    for (const Use& use : window.UsesOf(at)) {
      if (!use.clue.is_link()) continue;
      const auto clue_of = [](const auto& each) { return each.second.first; };
      auto found = std::ranges::find(all, use.clue, clue_of);
      if (found == all.end()) found = all.insert(found, {0, {use.clue, window.At(at).source.seq}});
      ++found->first;
    }
  }
  std::ranges::stable_sort(all, std::greater{}, [](const auto& each) { return each.first; });
  std::vector<std::pair<Clue, PostSeq>> links;
  for (const auto& each : all | std::views::take(kLinks)) links.push_back(each.second);
  return links;
}

}  // namespace

Account Account::Of(const Portrait& portrait, const Window& window) {
  const std::vector<PostIndex> since_onset = PostsSinceOnset(portrait);
  std::vector<PostIndex> typical = TypicalPosts(portrait, window);
  std::erase_if(typical, [&](PostIndex at) { return at < since_onset.front(); });
  Account account{.core = portrait.core, .links = LinksOf(typical, window)};
  for (const PostIndex at : typical | std::views::take(kKept))
    account.typical.push_back(window.At(at).source);
  for (const PostIndex at : since_onset) account.earliest.push_back(window.At(at).source);
  std::ranges::stable_sort(account.earliest, {}, &Source::time);
  account.earliest.resize(std::min(account.earliest.size(), kEarliest));
  account.evidence = {.started = account.earliest.front().time,
                      .authors = static_cast<std::uint32_t>(since_onset.size()),
                      .coordinated = portrait.coordinated,
                      .copy_share = portrait.copy_share};
  return account;
}

Burst Account::ToBurst(TopicId topic, AlertState state, const Witnesses& witnesses) const {
  Burst burst{.topic = topic, .state = state, .evidence = evidence};
  burst.evidence.top_author_share = witnesses.TopAuthorShare();
  float total = 0;
  for (const CoreClue& each : core) total += each.weight;
  for (const CoreClue& each : core) {
    if (each.term != Use::kNoTerm) burst.terms.push_back({each.term, each.weight / total});
  }
  for (const Source& source : witnesses.held() | std::views::reverse | std::views::take(kLatest))
    burst.latest.push_back(source.seq);
  for (const Source& source : typical | std::views::take(kTypical))
    burst.typical.push_back(source.seq);
  if (typical.empty() && !burst.latest.empty()) burst.typical = {burst.latest.front()};
  for (const Source& source : earliest) burst.earliest.push_back(source.seq);
  for (const auto& [link, post] : links) {
    burst.links.push_back(link);
    burst.linking.push_back(post);
  }
  return burst;
}

void Account::Erase(std::span<const Erasure> erasures) {
  const auto is_erased = [erasures](const Source& source) { return IsErased(source, erasures); };
  std::erase_if(typical, is_erased);
  std::erase_if(earliest, is_erased);
}

void Account::ForgetTerms(std::span<const TermId> ascending) {
  for (CoreClue& each : core) {
    if (std::ranges::binary_search(ascending, each.term)) each.term = Use::kNoTerm;
  }
}

void Account::CitePosts(std::vector<PostSeq>& posts) const {
  for (const Source& source : typical) posts.push_back(source.seq);
  for (const Source& source : earliest) posts.push_back(source.seq);
  for (const auto& [link, post] : links) posts.push_back(post);
}

void Account::Save(proto::Account& saved) const {
  for (const CoreClue& each : core) SaveCore(each, *saved.add_core());
  for (const Source& source : typical) SaveSource(source, *saved.mutable_typical());
  for (const Source& source : earliest) SaveSource(source, *saved.mutable_earliest());
  for (const auto& [link, post] : links) {
    saved.add_link(link.value);
    saved.add_linking(post.value);
  }
  saved.set_started(ToMillis(evidence.started));
  saved.set_score(evidence.score);
  saved.set_authors(evidence.authors);
  saved.set_expected_authors(evidence.expected_authors);
  saved.set_coordinated(evidence.coordinated);
  saved.set_copy_share(evidence.copy_share);
  saved.set_confidence(evidence.confidence);
  saved.set_major(evidence.severity == Severity::kMajor);
}

bool Account::Restore(const proto::Account& saved, std::size_t term_ids) {
  auto stored_typical = RestoreSources(saved.typical());
  auto stored_earliest = RestoreSources(saved.earliest());
  if (!stored_typical || !stored_earliest || !SameSize(saved.link(), saved.linking())) return false;
  typical = *std::move(stored_typical);
  earliest = *std::move(stored_earliest);
  for (const proto::Account::Core& each : saved.core()) {
    if (each.term() >= term_ids && each.term() != Use::kNoTerm.value) return false;
    core.push_back({{each.clue()}, {each.term()}, each.share(), each.usual(), each.weight()});
  }
  for (int i = 0; i < saved.link_size(); ++i)
    links.push_back({{saved.link(i)}, {saved.linking(i)}});
  evidence = {.started = FromMillis(saved.started()),
              .score = saved.score(),
              .authors = saved.authors(),
              .expected_authors = saved.expected_authors(),
              .coordinated = saved.coordinated(),
              .copy_share = saved.copy_share(),
              .confidence = saved.confidence(),
              .severity = saved.major() ? Severity::kMajor : Severity::kNormal};
  return true;
}

}  // namespace groundswell::detect
