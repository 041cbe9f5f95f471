#include "topics/shared/topic_book.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "proto/models.pb.h"

namespace groundswell::topics {
namespace {

constexpr float kGapMemory = 8.0F;    // In the topic's posts.
constexpr float kFullOverlap = 2.0F;  // Such as a second word, with an idf of 8, in half the posts.
// A post of one or two words is nearest to the centre of its topic, but shows little of it.
constexpr float kFullExampleTerms = 6.0F;

std::uint32_t WordingOf(const SlicePost& post) {
  std::uint32_t hash = 0;
  for (const TermId term : post.terms) hash += (term.value + 1) * (term.value ^ 0x9E3779B1U);
  return hash;
}

void Offer(const Exemplar& example, TopicRecord& record) {
  auto& examples = record.examples;
  auto* place = std::ranges::find(examples, example.wording, &Exemplar::wording);
  if (place == examples.end()) place = &examples.back();
  if (example.score <= place->score) return;
  for (; place != examples.begin() && place[-1].score < example.score; --place) *place = place[-1];
  *place = example;
}

}  // namespace

void TopicBook::CountPost() {
  ++posts_seen_;
  total_mass_ += Unit();
}

void TopicBook::Open(Slot slot, Time time) {
  if (slot >= records_.size()) records_.resize(slot + 1);
  records_[slot] = {.open = true,
                    .founded = posts_seen_,
                    .last_seen = posts_seen_,
                    .born = time,
                    .last_post = time};
  ++open_;
}

void TopicBook::Seat(Slot slot) {
  records_[slot].seated = true;
  ++seated_;
  if (lightest_.size() > 2 * seated_) return RebuildHeap();
  lightest_.emplace(Weight(slot), slot);
}

void TopicBook::Note(Slot slot, const SlicePost& post, float cosine, float overlap) {
  TopicRecord& record = records_[slot];
  if (record.posts > 0) {
    const auto gap = static_cast<float>(posts_seen_ - record.last_seen);
    record.gap += (gap - record.gap) / std::min(static_cast<float>(record.posts), kGapMemory);
  }
  ++record.posts;
  record.mass += Unit();
  record.focused += Unit() * std::clamp(overlap / kFullOverlap, 0.0F, 1.0F);
  record.last_seen = posts_seen_;
  record.born = std::min(record.born, post.time);
  record.last_post = std::max(record.last_post, post.time);
  const float score =
      cosine * std::min(static_cast<float>(post.terms.size()) / kFullExampleTerms, 1.0F);
  if (score > record.examples.back().score) Offer({post.seq, score, WordingOf(post)}, record);
}

TopicId TopicBook::Name(Slot slot) {
  TopicId& id = records_[slot].id;
  if (id == kNoTopic) id = ids_.Next();
  return id;
}

void TopicBook::Announce(Slot slot, Outcome& outcome) {
  TopicRecord& record = records_[slot];
  if (record.announced || !record.seated || record.posts < 2) return;
  record.announced = true;
  const auto kind = record.parent == kNoTopic ? Lineage::Kind::kBorn : Lineage::Kind::kSplit;
  outcome.lineage.push_back({kind, Name(slot), record.parent});
}

void TopicBook::Merge(Slot from, Slot into, Outcome& outcome) {
  const TopicRecord& source = records_[from];
  TopicRecord& target = records_[into];
  target.mass += source.mass;
  target.focused += source.focused;
  target.posts += source.posts;
  target.last_seen = std::max(target.last_seen, source.last_seen);
  target.born = std::min(target.born, source.born);
  target.last_post = std::max(target.last_post, source.last_post);
  // The other's examples were typical of a part, so they count for that part.
  const float part = static_cast<float>(source.posts) / static_cast<float>(target.posts);
  for (Exemplar example : source.examples) {
    example.score *= part;
    Offer(example, target);
  }
  Announce(into, outcome);
  if (source.announced) outcome.lineage.push_back({Lineage::Kind::kMerged, source.id, target.id});
  Close(from);
}

void TopicBook::Split(Slot from, Slot into, float part, PostSeq first_post) {
  TopicRecord& source = records_[from];
  TopicRecord& target = records_[into];
  target.parent = source.id;
  target.gap = source.gap;
  target.mass = source.mass * part;
  source.mass -= target.mass;
  target.focused = source.focused * part;
  source.focused -= target.focused;
  for (const Exemplar& example : std::exchange(source.examples, {})) {
    Offer(example, example.post < first_post ? source : target);
  }
  RebuildHeap();  // A weight has fallen.
}

void TopicBook::End(Slot slot, Outcome& outcome) {
  if (records_[slot].announced) {
    outcome.lineage.push_back({Lineage::Kind::kEnded, records_[slot].id});
  }
  Close(slot);
}

void TopicBook::Close(Slot slot) {
  TopicRecord& record = records_[slot];
  --open_;
  seated_ -= record.seated ? 1 : 0;
  record.open = record.seated = record.announced = false;
}

void TopicBook::Rescale(float factor) {
  const float cube = factor * factor * factor;
  total_mass_ *= cube;
  for (TopicRecord& record : records_) {
    if (!record.open) continue;
    record.mass *= cube;
    record.focused *= cube;
  }
  RebuildHeap();
}

void TopicBook::RebuildHeap() {
  lightest_ = {};
  for (const Slot slot : OpenSlots()) {
    if (records_[slot].seated) lightest_.emplace(Weight(slot), slot);
  }
}

std::vector<Slot> TopicBook::OpenSlots() const {
  std::vector<Slot> slots;
  slots.reserve(open_);
  for (std::size_t slot = 0; slot < records_.size(); ++slot) {
    if (records_[slot].open) slots.push_back(static_cast<Slot>(slot));
  }
  return slots;
}

Slot TopicBook::LightestSeated() {
  while (true) {
    const auto [weight, slot] = lightest_.top();
    if (records_[slot].seated && Weight(slot) == weight) return slot;
    lightest_.pop();
    if (records_[slot].seated) lightest_.emplace(Weight(slot), slot);
  }
}

void TopicBook::Save(proto::TopicBook& saved) const {
  saved.set_posts_seen(posts_seen_);
  saved.set_total_mass(total_mass_);
  for (const Slot slot : OpenSlots()) {
    const TopicRecord& record = records_[slot];
    proto::TopicBook::Record& out = *saved.add_records();
    out.set_slot(slot);
    out.set_id(record.id.value);
    out.set_parent(record.parent.value);
    out.set_seated(record.seated);
    out.set_announced(record.announced);
    out.set_mass(record.mass);
    out.set_gap(record.gap);
    out.set_focused(record.focused);
    out.set_posts(record.posts);
    out.set_next_review(record.next_review);
    out.set_founded(record.founded);
    out.set_last_seen(record.last_seen);
    out.set_born_ms(ToMillis(record.born));
    out.set_last_post_ms(ToMillis(record.last_post));
    for (const Exemplar& example : record.examples) {
      if (example.score == 0) break;
      proto::TopicBook::Exemplar& shown = *out.add_examples();
      shown.set_post(example.post.value);
      shown.set_score(example.score);
      shown.set_wording(example.wording);
    }
  }
}

bool TopicBook::Restore(const proto::TopicBook& saved, std::size_t slots) {
  posts_seen_ = saved.posts_seen();
  total_mass_ = saved.total_mass();
  records_.resize(slots);
  for (const proto::TopicBook::Record& in : saved.records()) {
    if (in.slot() >= slots || records_[in.slot()].open ||
        !std::isfinite(in.mass() + in.gap() + in.focused())) {
      return false;
    }
    TopicRecord& record = records_[in.slot()];
    record = {.open = true,
              .seated = in.seated(),
              .announced = in.announced(),
              .mass = in.mass(),
              .gap = in.gap(),
              .focused = in.focused(),
              .id = {in.id()},
              .parent = {in.parent()},
              .posts = in.posts(),
              .next_review = in.next_review(),
              .founded = in.founded(),
              .last_seen = in.last_seen(),
              .born = FromMillis(in.born_ms()),
              .last_post = FromMillis(in.last_post_ms())};
    if (in.examples_size() > std::ssize(record.examples)) return false;
    std::ranges::transform(in.examples(), record.examples.begin(), [](const auto& shown) {
      return Exemplar{{shown.post()}, shown.score(), shown.wording()};
    });
    ++open_;
    seated_ += record.seated ? 1 : 0;
  }
  RebuildHeap();
  return std::isfinite(total_mass_);
}

}  // namespace groundswell::topics
