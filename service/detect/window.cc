#include "detect/window.h"

#include <algorithm>
#include <bit>
#include <ranges>

#include "core/columns.h"
#include "detect/columns.h"

namespace groundswell::detect {
namespace {

constexpr std::uint32_t kVenueAnswers = 100;
constexpr Duration kVenueAge = std::chrono::minutes(30);

std::uint32_t BitsOf(PostKey key) { return static_cast<std::uint32_t>(key.value); }

}  // namespace

void Window::SetCapacity(std::size_t most_bytes) {
  most_bytes_ = most_bytes;
  by_key_ = {};
  while (bytes_ > most_bytes_ && chunks_.size() > 1) DropOldest();
}

Window::Post& Window::Add(const SlicePost& post, std::span<const Use> uses) {
  Post added{.source = {post.seq, post.key, post.author, post.time},
             .thread = BitsOf(post.repost_of.value != 0 ? post.repost_of : post.key),
             .repost = post.repost,
             .style = post.style};
  if (post.reply_to.value != 0 && !post.repost && !IsVenue(post)) {
    const Post* const parent = FindPost(BitsOf(post.reply_to));
    added.reply = true;
    added.thread = parent != nullptr ? parent->thread : BitsOf(post.reply_to);
    Post* const root = FindPost(added.thread);
    if (root != nullptr && root->replies < 255) ++root->replies;
  }
  Post& newest = Append(added, uses);
  while (bytes_ > most_bytes_ && chunks_.size() > 1) DropOldest();
  return newest;
}

Window::Post& Window::Append(const Post& post, std::span<const Use> uses) {
  if (PlaceOf(++newest_) == 0) {
    const std::size_t usual = chunks_.empty() ? 0 : chunks_.back().uses.size();
    chunks_.emplace_back().uses.reserve(usual + usual / 8);
    bytes_ += sizeof(Chunk);
  }
  std::vector<Use>& all = chunks_.back().uses;
  Post& added = At(newest_) = post;
  added.uses = static_cast<std::uint8_t>(uses.size());
  all.insert(all.end(), uses.begin(), uses.end());
  chunks_.back().starts[PlaceOf(newest_) + 1] = static_cast<std::uint16_t>(all.size());
  bytes_ += uses.size_bytes() * 4 / 3;  // With the vector's slack.
  if (!by_key_.empty())
    by_key_[BitsOf(post.source.key) % by_key_.size()] = static_cast<std::uint32_t>(newest_);
  return added;
}

void Window::DropOldest() {
  bytes_ -= sizeof(Chunk) + chunks_.front().uses.size() * (sizeof(Use) * 4 / 3);
  chunks_.pop_front();
  oldest_ += kChunkPosts;
}

// Each cell keeps the post that is answered most often of those that fall in it.
bool Window::IsVenue(const SlicePost& answer) {
  Venue& venue = venues_[answer.reply_to.value % venues_.size()];
  if (venue.answers == 0) venue = {BitsOf(answer.reply_to), 0, answer.time};
  if (venue.key != BitsOf(answer.reply_to)) {
    --venue.answers;
    return false;
  }
  venue.answers = std::min(venue.answers + 1, 2 * kVenueAnswers);
  return venue.answers >= kVenueAnswers && answer.time - venue.since >= kVenueAge;
}

Window::Post* Window::FindPost(std::uint32_t key) {
  if (by_key_.empty()) {
    by_key_.resize(std::bit_floor(most_bytes_ / 32));
    for (PostIndex at = oldest_; at <= newest_; ++at)
      by_key_[BitsOf(At(at).source.key) % by_key_.size()] = static_cast<std::uint32_t>(at);
  }
  const PostIndex at =
      newest_ - (static_cast<std::uint32_t>(newest_) - by_key_[key % by_key_.size()]);
  return Holds(at) && BitsOf(At(at).source.key) == key ? &At(at) : nullptr;
}

PostIndex Window::IndexOf(PostSeq seq) const {
  const auto all = std::views::iota(oldest_, newest_ + 1);
  const auto found =
      std::ranges::lower_bound(all, seq, {}, [this](PostIndex at) { return At(at).source.seq; });
  return found != all.end() && At(*found).source.seq == seq ? *found : 0;
}

void Window::Save(proto::Window& saved) const {
  saved.set_oldest(oldest_);
  std::size_t uses = 0;
  for (const Chunk& chunk : chunks_) uses += chunk.uses.size();
  Reserve(uses, saved.mutable_clue(), saved.mutable_term(), saved.mutable_back());
  for (PostIndex at = oldest_; at <= newest_; ++at) {
    const Post& post = At(at);
    SaveSource(post.source, *saved.mutable_sources());
    saved.add_thread(post.thread);
    saved.add_development(post.development);
    saved.add_marks(post.style.marks);
    saved.add_style(Pack(post.style.tokens, post.style.capitalised, post.style.tags, 0));
    saved.add_shape(Pack(post.uses, post.replies, post.reply ? 1 : 0, post.repost ? 1 : 0));
    for (const Use& use : UsesOf(at)) {
      saved.mutable_clue()->AddAlreadyReserved(use.clue.value);
      saved.mutable_term()->AddAlreadyReserved(use.term.value);
      saved.mutable_back()->AddAlreadyReserved(use.back);
    }
  }
  for (const Venue& venue : venues_) {
    proto::Window::Venue& added = *saved.add_venues();
    added.set_key(venue.key);
    added.set_answers(venue.answers);
    added.set_since(ToMillis(venue.since));
  }
}

bool Window::Restore(const proto::Window& saved) {
  const auto sources = RestoreSources(saved.sources());
  if (!sources || saved.oldest() < 1 || saved.oldest() > PostIndex{1} << 60 ||
      !SameSize(*sources, saved.thread(), saved.development(), saved.marks(), saved.style(),
                saved.shape()) ||
      !SameSize(saved.clue(), saved.term(), saved.back()) ||
      saved.venues_size() > std::ssize(venues_)) {
    return false;
  }
  oldest_ = saved.oldest();
  newest_ = oldest_ - 1;
  std::vector<Use> uses;
  for (int i = 0, use = 0; i < saved.thread_size(); ++i) {
    const auto [tokens, capitalised, tags, unused] = Unpack(saved.style(i));
    const auto [count, replies, reply, repost] = Unpack(saved.shape(i));
    if (count > kMostUses || use + count > saved.clue_size()) return false;
    for (uses.clear(); uses.size() < count; ++use)
      uses.push_back({{saved.clue(use)}, {saved.term(use)}, saved.back(use)});
    Append({.source = (*sources)[i],
            .thread = saved.thread(i),
            .development = saved.development(i),
            .replies = replies,
            .reply = reply != 0,
            .repost = repost != 0,
            .style = {static_cast<std::uint16_t>(saved.marks(i)), tokens, capitalised, tags}},
           uses);
  }
  for (int i = 0; i < saved.venues_size(); ++i) {
    const proto::Window::Venue& venue = saved.venues(i);
    venues_[i] = {venue.key(), venue.answers(), FromMillis(venue.since())};
  }
  return true;
}

}  // namespace groundswell::detect
