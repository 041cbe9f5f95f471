#include "detect/portrait.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>
#include <tuple>

#include "detect/parameters.h"

namespace groundswell::detect {
namespace {

using Members = std::uint32_t;  // One bit for each.
static_assert(kParameters.most_authors <= 32);

constexpr std::size_t kTemplateWords = 4;
constexpr double kTemplateShare = 0.8;

// A clue that two members or more have.
struct Shared {
  Clue clue;
  TermId term;
  Members members = 0;
  bool is_word = false;  // Mentions, numbers and links are what a campaign varies.
};

template <typename Visit>
void ForEachIn(Members members, Visit visit) {
  for (; members != 0; members &= members - 1) visit(std::countr_zero(members));
}

class Painter {
 public:
  Painter(std::span<const PostIndex> posts, const Window& window,
          const text::Vocabulary& vocabulary)
      : window_(window), vocabulary_(vocabulary), size_(posts.size()) {
    for (const PostIndex at : posts) portrait_.members.push_back({at});
  }

  Portrait Paint(const Baseline& baseline) && {
    FindShared();
    FindCopies();
    FindCore(baseline);
    FindThreads();
    JudgeCoordination();
    return std::move(portrait_);
  }

 private:
  [[nodiscard]] const Window::Post& PostOf(std::size_t i) const {
    return window_.At(portrait_.members[i].at);
  }
  [[nodiscard]] TermId TermOf(const Use& use) const {
    const bool is_same = use.term != Use::kNoTerm && !vocabulary_.IsFree(use.term) &&
                         vocabulary_.ClueOf(use.term) == use.clue;
    return is_same ? use.term : Use::kNoTerm;
  }

  void FindShared() {
    // Most clues are in one post only, and a count by some of their bits spares sorting those.
    std::array<std::uint8_t, 4096> seen{};
    const auto cell = [&seen](Clue clue) -> auto& { return seen[clue.value >> 20U]; };
    for (const Portrait::Member& member : portrait_.members) {
      for (const Use& use : window_.UsesOf(member.at)) cell(use.clue) = cell(use.clue) == 0 ? 1 : 2;
    }
    std::vector<std::tuple<Clue, TermId, std::uint32_t>> all;
    all.reserve(8 * size_);
    for (std::uint32_t i = 0; i < size_; ++i) {
      for (const Use& use : window_.UsesOf(portrait_.members[i].at)) {
        const TermId term = TermOf(use);
        if (cell(use.clue) > 1) all.emplace_back(use.clue, term, i);
        words_[i] += term != Use::kNoTerm && vocabulary_.Kind(term) == TokenKind::kWord ? 1 : 0;
      }
    }
    std::ranges::sort(all);
    for (auto first = all.begin(), last = first; first != all.end(); first = last) {
      Shared shared{std::get<0>(*first), Use::kNoTerm};
      std::ptrdiff_t most = 0;
      for (auto form = first; last != all.end() && std::get<0>(*last) == shared.clue; ++last) {
        const auto [clue, term, member] = *last;
        if (term != std::get<1>(*form)) form = last;
        if (term != Use::kNoTerm && last - form >= most) {
          most = last - form + 1;
          shared.term = term;
        }
        shared.members |= Members{1} << member;
      }
      shared.is_word =
          shared.term != Use::kNoTerm && vocabulary_.Kind(shared.term) == TokenKind::kWord;
      if (last - first > 1) shared_.push_back(shared);
    }
  }

  void FindCopies() {
    std::array<std::array<std::uint8_t, 32>, 32> common{};
    for (const Shared& shared : shared_) {
      ForEachIn(shared.is_word ? shared.members : 0,
                [&](int a) { ForEachIn(shared.members, [&](int b) { ++common[a][b]; }); });
    }
    std::array<int, 32> copies{};
    for (std::size_t i = size_; i-- > 0;) {
      wording_[i] = i;
      for (std::size_t earlier = size_ - 1; earlier > i && wording_[i] == i; --earlier) {
        const int shorter = std::min(words_[i], words_[earlier]);
        const int same = common[i][earlier];
        // A crowd that shouts the same few words has pasted nothing, unless it reposts.
        const bool reposts = PostOf(i).repost || PostOf(earlier).repost;
        const bool is_copy =
            same >= kParameters.copied_words + std::max(0, shorter - 16) / 2 ||
            (same >= (reposts ? 1 : 4) && same >= kParameters.copied_share * shorter);
        if (is_copy) wording_[i] = wording_[earlier];
      }
      ++copies[wording_[i]];
    }
    for (std::size_t i = 0; i < size_; ++i) {
      Portrait::Member& member = portrait_.members[i];
      member.copy = wording_[i] != i;
      member.voice = 1 / std::sqrt(static_cast<float>(copies[wording_[i]]));
      portrait_.wordings += member.copy ? 0 : 1;
      portrait_.voices += member.voice;
      portrait_.traits.MoveTowards(Traits::Of(PostOf(i)), 1 / static_cast<float>(i + 1));
      if (copies[wording_[i]] > 1 && !PostOf(i).repost) pasted_ |= Members{1} << i;
    }
  }

  void FindCore(const Baseline& baseline) {
    std::vector<std::pair<CoreClue, Members>> all;
    for (const Shared& shared : shared_) {
      float voices = 0;
      Members wordings = 0;
      ForEachIn(shared.members, [&](int i) {
        voices += portrait_.members[i].voice;
        wordings |= Members{1} << wording_[i];
      });
      const Rate before = baseline.Before(shared.clue, {1. * std::popcount(shared.members), 0});
      const auto usual = static_cast<float>((before.count + 0.5) / (before.span + 1));
      const float share = voices / static_cast<float>(portrait_.voices);
      if (share <= 2 * usual) {
        if (share > 0.5F)
          portrait_.ever_present.push_back({shared.clue, shared.term, share, usual});
        continue;
      }
      const float lift = std::log(share / usual);
      const auto apart = static_cast<float>(std::popcount(wordings));
      all.push_back(
          {{shared.clue, shared.term, share, usual,
            share * lift * (apart > 1 || portrait_.wordings == 1 ? 1 : 0.5F), (apart - 1) * lift},
           shared.members});
    }
    std::ranges::sort(
        all, {}, [](const auto& each) { return std::pair(-each.first.weight, each.first.clue); });
    all.resize(std::min(all.size(), Portrait::kMostCore));

    float total = 0;
    for (const auto& [core, members] : all) total += core.weight;
    std::array<std::array<float, 32>, 32> dots{};
    for (const auto& [core, members] : all) {
      portrait_.core.push_back(core);
      // A name's words count already.
      const float rarity = core.clue.is_name() ? 0 : std::min(-std::log(core.usual) / 7, 1.5F);
      ForEachIn(members, [&, weight = core.weight, members = members](int a) {
        portrait_.members[a].fit += weight / total;
        portrait_.members[a].core.set(portrait_.core.size() - 1);
        ForEachIn(members, [&](int b) { dots[a][b] += rarity * rarity; });
      });
    }
    double pairs = 0;
    for (std::size_t a = 0; a < size_; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        if (wording_[a] == wording_[b]) continue;
        const double cosine = dots[a][b] / std::sqrt((PostOf(a).uses + 1.) * (PostOf(b).uses + 1));
        portrait_.agreement += (cosine - portrait_.agreement) / ++pairs;
        portrait_.closest = std::max(portrait_.closest, cosine);
        if (!PostOf(a).reply && !PostOf(b).reply)
          portrait_.closest_top_level = std::max(portrait_.closest_top_level, cosine);
      }
    }
  }

  void FindThreads() {
    std::vector<std::uint32_t> threads;
    threads.reserve(size_);
    for (std::size_t i = 0; i < size_; ++i) threads.push_back(PostOf(i).thread);
    std::ranges::sort(threads);
    for (auto first = threads.begin(); first != threads.end(); ++portrait_.threads) {
      const auto last = std::upper_bound(first, threads.end(), *first);
      portrait_.largest_thread =
          std::max(portrait_.largest_thread, static_cast<double>(last - first) / size_);
      first = last;
    }
  }

  // The members that have, in one order, all the words that nearly everyone has, if those are
  // enough for a template. Padding and words that rotate do not hide it.
  [[nodiscard]] Members FollowTemplate() const {
    std::vector<Clue> fixed;
    Members holders = ~Members{0};
    for (const Shared& shared : shared_) {
      if (!shared.is_word || std::popcount(shared.members) < kTemplateShare * size_) continue;
      fixed.push_back(shared.clue);
      holders &= shared.members;
    }
    if (fixed.size() < kTemplateWords) return 0;
    std::vector<Clue> first_order;
    Members followers = 0;
    ForEachIn(holders, [&](int i) {
      std::vector<Clue> order;
      for (const Use& use : window_.UsesOf(portrait_.members[i].at)) {
        if (std::ranges::binary_search(fixed, use.clue)) order.push_back(use.clue);
      }
      if (first_order.empty()) first_order = order;
      if (order == first_order && !PostOf(i).repost) followers |= Members{1} << i;
    });
    return std::popcount(followers) < kTemplateShare * size_ ? 0 : followers;
  }

  // Copies of a headline follow real news, so two who tell it in their own words clear it.
  void JudgeCoordination() {
    const Members followers = FollowTemplate();
    const Members pasted = pasted_ | followers;
    std::size_t own_words = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      const Portrait::Member& member = portrait_.members[i];
      own_words += (pasted >> i & 1U) == 0 && !member.copy && member.core.count() >= 2 ? 1 : 0;
    }
    portrait_.copy_share = static_cast<double>(std::popcount(pasted)) / size_;
    portrait_.coordinated =
        portrait_.copy_share >= kParameters.copied_share && own_words < 2 &&
        (size_ >= kParameters.fewest_in_campaign || followers != 0 || portrait_.wordings == 1);
  }

  const Window& window_;
  const text::Vocabulary& vocabulary_;
  std::size_t size_;
  Portrait portrait_;
  std::vector<Shared> shared_;  // In order of clue.
  std::array<int, 32> words_{};
  std::array<std::size_t, 32> wording_{};  // The earliest member that has it.
  Members pasted_ = 0;
};

}  // namespace

Portrait MakePortrait(std::span<const PostIndex> posts, const Window& window,
                      const Baseline& baseline, const text::Vocabulary& vocabulary) {
  return Painter(posts, window, vocabulary).Paint(baseline);
}

std::vector<PostIndex> TypicalPosts(const Portrait& portrait, const Window& window) {
  std::vector<std::pair<double, PostIndex>> ranked;
  for (const Portrait::Member& member : portrait.members) {
    const Window::Post& post = window.At(member.at);
    const auto unless = [&post](Style::Mark mark, double factor) {
      return post.style.Has(mark) ? factor : 1;
    };
    const double merit = member.fit * (member.copy ? 0.5 : 1) * (post.reply ? 0.7 : 1) *
                         unless(Style::kLink, 1.3) * unless(Style::kQuestion, 0.7) *
                         unless(Style::kFirstPerson, 0.8) / (1 + post.uses / 60.);
    ranked.emplace_back(-merit, member.at);
  }
  std::ranges::sort(ranked);
  std::vector<PostIndex> posts;
  posts.reserve(ranked.size());
  for (const auto& [merit, at] : ranked) posts.push_back(at);
  return posts;
}

std::vector<PostIndex> PostsSinceOnset(const Portrait& portrait) {
  std::span<const Portrait::Member> members = portrait.members;
  double mean_fit = 0;
  for (const Portrait::Member& member : members) mean_fit += member.fit / members.size();
  for (; members.size() > kParameters.fewest_authors; members = members.first(members.size() - 1)) {
    const Portrait::Member& oldest = members.back();
    const PostIndex next = members[members.size() - 2].at;
    const double gaps = static_cast<double>(next - oldest.at) * (members.size() - 2) /
                        static_cast<double>(members.front().at - next);
    // The longer the wait after it, the more like the rest it must be.
    if (oldest.fit >= mean_fit * std::min(0.6 + gaps / 10, 1.2)) break;
  }
  std::vector<PostIndex> posts;
  for (const Portrait::Member& member : std::views::reverse(members)) posts.push_back(member.at);
  return posts;
}

}  // namespace groundswell::detect
