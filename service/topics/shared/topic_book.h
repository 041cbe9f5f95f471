#pragma once
#include <array>
#include <cstdint>
#include <queue>
#include <vector>

#include "topics/model.h"
#include "topics/shared/fading.h"
#include "topics/shared/row.h"

namespace groundswell::proto {
class TopicBook;
}

namespace groundswell::topics {

// How typical of a topic its first post is taken to be.
inline constexpr float kFounderCosine = 0.2F;

struct Exemplar {
  PostSeq post;
  float score = 0;            // How typical it is. Zero marks no example.
  std::uint32_t wording = 0;  // A hash of its terms, so that copies are shown once.
};

// All that is known of a topic but its words.
struct TopicRecord {
  bool open = false;
  bool seated = false;     // One of the model's topics, not a candidate.
  bool announced = false;  // Its birth has been reported, so it can be listed.
  float mass = 0;          // Its recent posts, in the book's unit.
  float gap = 0;           // The usual number of the feed's posts from one of its own to the next.
  float focused = 0;       // The part of `mass` that had more than a word in common with it.
  TopicId id = kNoTopic;   // Given when first needed.
  TopicId parent = kNoTopic;  // The topic that held its posts while it was a candidate.
  std::uint64_t posts = 0;
  std::uint64_t next_review = 0;  // In its own posts.
  std::uint64_t founded = 0;      // In the feed's posts.
  std::uint64_t last_seen = 0;
  Time born;
  Time last_post;
  std::array<Exemplar, 4> examples;  // The most typical first.
};

// Keeps each topic's identity, share of the feed and example posts, by slot, and reports lineage.
// Shares fade three times as fast as words: they are about now.
class TopicBook {
 public:
  // `diffuse_weight` is what a post that is not focused adds to a topic's Weight, from 0 to 1.
  TopicBook(const Fading& fading, TopicIds& ids, float diffuse_weight)
      : fading_(fading), ids_(ids), diffuse_weight_(diffuse_weight) {}

  void Prefetch(Slot slot) const {
    __builtin_prefetch(&records_[slot]);
    __builtin_prefetch(&records_[slot].last_post);
    __builtin_prefetch(&records_[slot].examples.back());
  }

  void CountPost();  // Every post of the feed, before Note.
  void Open(Slot slot, Time time);
  void Seat(Slot slot);
  void Note(Slot slot, const SlicePost& post, float cosine, float overlap);
  TopicId Name(Slot slot);
  // Reports the birth of a seated topic once it has two posts.
  void Announce(Slot slot, Outcome& outcome);
  void Merge(Slot from, Slot into, Outcome& outcome);
  // Moves `part` of a topic's share to a new one, with its examples from `first_post` on.
  void Split(Slot from, Slot into, float part, PostSeq first_post);
  void End(Slot slot, Outcome& outcome);
  void Rescale(float factor);  // Takes what Fading::Rebase returned.

  [[nodiscard]] TopicRecord& operator[](Slot slot) { return records_[slot]; }
  [[nodiscard]] const TopicRecord& operator[](Slot slot) const { return records_[slot]; }
  [[nodiscard]] std::vector<Slot> OpenSlots() const;  // Ascending.
  // Its claim to a seat, in the book's unit.
  [[nodiscard]] float Weight(Slot slot) const {
    return diffuse_weight_ * records_[slot].mass + (1 - diffuse_weight_) * records_[slot].focused;
  }
  [[nodiscard]] Slot LightestSeated();  // Requires one.
  [[nodiscard]] float RecentPosts(Slot slot) const { return records_[slot].mass / Unit(); }
  [[nodiscard]] double total_mass() const { return total_mass_; }
  [[nodiscard]] std::uint64_t posts_seen() const { return posts_seen_; }
  [[nodiscard]] std::size_t seated() const { return seated_; }
  [[nodiscard]] std::size_t candidates() const { return open_ - seated_; }

  void Save(proto::TopicBook& saved) const;
  [[nodiscard]] bool Restore(const proto::TopicBook& saved, std::size_t slots);

 private:
  using Weighed = std::pair<float, Slot>;

  [[nodiscard]] float Unit() const { return fading_.unit() * fading_.unit() * fading_.unit(); }
  void Close(Slot slot);
  void RebuildHeap();

  const Fading& fading_;
  TopicIds& ids_;
  float diffuse_weight_;
  std::vector<TopicRecord> records_{kFirstSlot};
  // Every seated topic, under a weight that it has since kept or passed, among entries that are out
  // of date. What LightestSeated returns does not depend on those, so the heap is not saved.
  std::priority_queue<Weighed, std::vector<Weighed>, std::greater<>> lightest_;
  std::size_t open_ = 0;
  std::size_t seated_ = 0;
  std::uint64_t posts_seen_ = 0;
  double total_mass_ = 0;
};

}  // namespace groundswell::topics
