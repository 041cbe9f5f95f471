#include "detect/bursts/witnesses.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <numeric>

#include "detect/bursts/columns.h"
#include "detect/bursts/voices.h"

namespace groundswell::detect::bursts {
namespace {

constexpr std::ptrdiff_t kEarliest = 3;
constexpr std::size_t kTopAuthors = 3;
constexpr std::uint32_t kFewestPasted = 8;  // A few accounts that share a headline are no campaign.
constexpr double kCampaignShare = 0.7;
constexpr double kSpikeEvidence = 3;  // In nats.

// The pasted posts among those that hold an alert's leading term. A template that only shares a
// side word with a story does not make that story a campaign.
std::uint32_t Pasted(std::span<const Member* const> members, TermId lead) {
  Voices voices;
  for (const Member* member : members) {
    if (std::ranges::count(member->terms, lead) > 0) voices.Add(member->source, member->terms);
  }
  return voices.pasted();
}

// The latest of these posts, from where they most clearly sped up, or all if they did not. A run
// can begin with a stir about one thing, and pass the threshold on a spike about another.
std::span<const Member* const> Spike(std::span<const Member* const> members) {
  // Posts that arrive together are taken to span a second.
  const auto seconds = [](const Member* from, const Member* to) {
    return std::max(1.0, ToSeconds(to->source.time - from->source.time));
  };
  auto spike = members;
  double best = kSpikeEvidence;
  for (std::size_t size = Voices::kFewest; size < members.size(); ++size) {
    const Member* first = members.last(size).front();
    const double evidence =
        Surprise({static_cast<double>(size - 1), seconds(first, members.back())},
                 {static_cast<double>(members.size() - size), seconds(members.front(), first)}, 1);
    if (evidence <= best) continue;
    best = evidence;
    spike = members.last(size);
  }
  return spike;
}

}  // namespace

bool Witnesses::Add(PostIndex at, const Window& window) {
  if (window.At(at).erased) return false;
  const Source& source = window.At(at).source;
  for (Member& member : std::span(members_).last(std::min(members_.size(), kLatest))) {
    if (member.source.author != source.author) continue;
    ++member.posts;
    return false;
  }
  if (members_.size() >= cap_) DropOlderHalf();
  members_.insert(std::ranges::lower_bound(members_, at, {}, &Member::at),
                  {.source = source, .at = at, .terms = window.WrittenTerms(at)});
  keys_.Add(source.key, source.author);
  return true;
}

void Witnesses::DropOlderHalf() {
  const std::size_t authors = PostsByAuthor().size();
  const auto kept = static_cast<std::ptrdiff_t>(std::max(cap_ / 2, kLatest));
  members_.erase(members_.begin() + kEarliest, members_.end() - kept);
  dropped_authors_ += authors - PostsByAuthor().size();
  keys_.Clear();
  for (const Member& member : members_) keys_.Add(member.source.key, member.source.author);
}

bool Witnesses::Erase(const Erasure& erasure) {
  return keys_.MayHold(erasure) && std::erase_if(members_, [&erasure](const Member& member) {
                                     return erasure.Covers(member.source.key, member.source.author);
                                   }) > 0;
}

void Witnesses::Forget(std::span<const TermId> ascending) {
  for (Member& member : members_) {
    std::erase_if(member.terms,
                  [ascending](TermId term) { return std::ranges::binary_search(ascending, term); });
  }
}

std::vector<const Member*> Witnesses::Latest() const {
  std::vector<const Member*> latest;
  for (const Member& member : std::span(members_).last(std::min(members_.size(), kLatest))) {
    latest.push_back(&member);
  }
  return latest;
}

std::span<const Member> Witnesses::Unbroken() const {
  return std::span(members_).subspan(
      std::min(dropped_authors_ > 0 ? kEarliest : 0, std::ssize(members_)));
}

bool Witnesses::TooFew() const { return PostsByAuthor().size() < Voices::kFewest; }

// Busiest first.
std::vector<std::uint32_t> Witnesses::PostsByAuthor() const {
  absl::flat_hash_map<AuthorKey, std::uint32_t> by_author(members_.size());
  for (const Member& member : members_) by_author[member.source.author] += member.posts;
  std::vector<std::uint32_t> posts;
  posts.reserve(by_author.size());
  for (const auto& [author, count] : by_author) posts.push_back(count);
  std::ranges::sort(posts, std::greater{});
  return posts;
}

void Witnesses::Describe(const Baseline& baseline, Burst& burst) const {
  if (members_.empty()) return;
  const auto latest = Latest();
  // An alert on a watch's volume is first of all about the words that most of its posts hold.
  std::vector<TermId> lead;
  if (burst.volume) {
    for (const Member* member : latest) {
      std::ranges::copy_if(member->terms, std::back_inserter(lead),
                           [&baseline](TermId term) { return baseline.Share(term) > 0.5; });
    }
  }
  Portrait portrait = Portray(burst.volume ? Spike(latest) : latest, baseline, lead);
  burst.terms = std::move(portrait.terms);
  burst.typical = std::move(portrait.typical);
  for (const Member& member :
       std::span(members_).first(std::min(std::ssize(members_), kEarliest))) {
    burst.earliest.push_back(member.source.seq);
  }

  const std::vector<std::uint32_t> posts = PostsByAuthor();
  const auto top = std::span(posts).first(std::min(posts.size(), kTopAuthors));
  Evidence& evidence = burst.evidence;
  evidence.authors = dropped_authors_ + posts.size();
  evidence.top_author_share = std::reduce(top.begin(), top.end(), 0.0) /
                              std::reduce(posts.begin(), posts.end(), 1.0 * dropped_authors_);
  const std::uint32_t pasted = burst.terms.empty() ? 0 : Pasted(latest, burst.terms.front().term);
  evidence.copy_share = pasted / static_cast<double>(latest.size());
  evidence.coordinated = pasted >= kFewestPasted && evidence.copy_share >= kCampaignShare;
}

void Witnesses::Save(proto::BurstWitnesses& saved) const {
  saved.set_dropped_authors(dropped_authors_);
  for (const Member& member : members_) {
    SavePost(member.source, member.terms, *saved.mutable_sources());
    saved.add_at(member.at);
    saved.add_posts(member.posts);
  }
}

bool Witnesses::Restore(const proto::BurstWitnesses& saved, std::size_t term_ids) {
  auto posts = RestorePosts(saved.sources(), term_ids);
  if (!posts || !SameSize(*posts, saved.at(), saved.posts())) return false;
  dropped_authors_ = saved.dropped_authors();
  for (int i = 0; i < saved.at_size(); ++i) {
    auto& [source, terms] = (*posts)[i];
    members_.push_back({source, saved.at(i), saved.posts(i), std::move(terms)});
    keys_.Add(source.key, source.author);
  }
  return true;
}

}  // namespace groundswell::detect::bursts
