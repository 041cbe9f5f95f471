#pragma once
#include <vector>

#include "topics/model.h"
#include "topics/shared/fading.h"
#include "topics/shared/topic_book.h"
#include "topics/shared/word_topic_table.h"

namespace groundswell::proto {
class TopicModel;
}

namespace groundswell::topics {

struct PoolOptions {
  std::size_t seats = 0;       // The most topics. A candidate takes the seat of a lighter one.
  std::size_t candidates = 0;  // Beyond this, the lighter half are dropped.
  WordTopicTable::Caps table;
  HalfLife half_life;
  std::uint64_t posts_to_seat = 1;
  float merge_cosine = 0;     // Topics that come this near are one.
  float diffuse_weight = 1;   // See TopicBook.
  std::size_t own_bytes = 0;  // Left for the model itself.
};

// The life of topics: founded as candidates, seated, merged and ended. It keeps their words and
// their records in step; what a post teaches them is for the model to say.
class TopicPool {
 public:
  TopicPool(const PoolOptions& options, const ModelContext& context);

  void Advance(const Slice& slice) { fading_.Advance(slice.time, slice.posts.size()); }
  // Call before each post that is learned. Earlier queries and shortlists become invalid.
  void MakeRoom(Outcome& outcome);

  // Opens a candidate with no words and no posts.
  Slot Found(Time time);
  // Call after a topic has gained a post: it may take a seat, or merge with its nearest. Returns
  // where its posts are now. Other topics may end, so earlier shortlists become invalid.
  Slot Settle(Slot slot, Outcome& outcome);
  // Moves `part` of a topic, which it has learned from `first_post` to `post`, to a new one that
  // takes a seat, from the lightest if need be. Returns the new one.
  Slot Split(Slot slot, TopWords& part, PostSeq first_post, const SlicePost& post,
             Outcome& outcome);
  void ForgetTerms(std::span<const TermId> terms, Outcome& outcome);

  void CitePosts(std::vector<PostSeq>& posts) const;
  [[nodiscard]] std::vector<Gauge> Gauges() const;

  [[nodiscard]] const PoolOptions& options() const { return options_; }
  [[nodiscard]] const Fading& fading() const { return fading_; }
  [[nodiscard]] WordTopicTable& table() { return table_; }
  [[nodiscard]] const WordTopicTable& table() const { return table_; }
  [[nodiscard]] TopicBook& book() { return book_; }
  [[nodiscard]] const TopicBook& book() const { return book_; }

  void Save(proto::TopicModel& saved) const;
  Status Restore(const proto::TopicModel& saved);

 private:
  Match Review(Slot slot);
  [[nodiscard]] bool DeservesSeat(Slot slot);
  void Seat(Slot slot, Outcome& outcome);
  void Merge(Slot from, Slot into, Outcome& outcome);
  void End(Slot slot, Outcome& outcome);
  void DropLighterCandidates(Outcome& outcome);
  void Sweep(Outcome& outcome);

  PoolOptions options_;
  Fading fading_;
  WordTopicTable table_;
  TopicBook book_;
  TopWords top_;  // Scratch.
};

}  // namespace groundswell::topics
