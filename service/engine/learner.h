#pragma once
#include <memory>
#include <optional>

#include "engine/admission.h"
#include "engine/alerter.h"
#include "engine/interner.h"
#include "engine/model_set.h"
#include "engine/recent_posts.h"

namespace groundswell::proto {
class Engine;
}

namespace groundswell::engine {

// Takes each sealed slice through the stages, in order: Admission, Interner, ModelSet, Alerter.
// It owns what they share. Each call appends what it finds to `changes`.
class Learner {
 public:
  // With a checkpoint, follow it with Restore.
  static Result<std::unique_ptr<Learner>> Create(const EngineOptions& options, const Caps& caps,
                                                 const Checkpoint* checkpoint);
  Learner(const EngineOptions& options, const Caps& caps, text::Vocabulary vocabulary,
          std::shared_ptr<const detect::Scorer> scorer);
  Status Restore(const Checkpoint& checkpoint, const proto::Engine& saved, const RuleSet& rules);
  // Its small state goes into `out`, and the rest is returned as parts.
  [[nodiscard]] FrozenState Freeze(proto::Engine& out) const;

  // For what cannot wait for a slice: it counts the records that join none, and hides the text that
  // an erasure covers.
  void NoteArrival(const RecordBatch& batch, Changes& changes);
  void Hide(Erasure erasure) { texts_.Hide(erasure); }

  // Requires slices in ascending order.
  void Learn(OpenSlice slice, const text::Mutes& mutes, Changes& changes);
  // Takes the words that only erased and edited posts had out of the vocabulary, and reports those
  // that topics had from them. It reads all recent posts.
  void Clear(Changes& changes);
  [[nodiscard]] bool needs_clearing() const { return needs_clearing_; }
  // From the next slice on.
  void ChangeRules(const RuleSet& before, const RuleSet& after, Changes& changes);
  void SkipTopicIds(std::span<const std::uint64_t> issued) { lanes_.Skip(issued); }
  // Goes on from what an earlier run committed, once it has learned from the same slices.
  // False if it had come to other results.
  bool Adopt(const Committed& committed, Changes& changes);

  [[nodiscard]] const Counts& counts() const { return counts_; }
  [[nodiscard]] std::optional<Time> time() const { return time_; }
  [[nodiscard]] const Lanes& lanes() const { return lanes_; }
  [[nodiscard]] const text::Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] const PostTexts& texts() const { return texts_; }
  [[nodiscard]] const Describer& describer() const { return describer_; }
  [[nodiscard]] const Admission& admission() const { return admission_; }
  [[nodiscard]] const ModelSet& models() const { return *models_; }
  [[nodiscard]] const Alerter& alerter() const { return alerter_; }
  [[nodiscard]] const RecentPosts& recent_posts() const { return recent_posts_; }

 private:
  using Output = Alerter::Output;

  Output OutputTo(Changes& changes, std::optional<Time> logged = {}) {
    return {time_.value_or(Time{}), logged, changes, counts_};
  }
  detect::DetectorContext ContextOf(std::uint64_t lane);
  // Appends the edits among them, and carries out the rest.
  void Amend(std::span<const Record* const> amendments, std::vector<Edit>& edits,
             const Output& out);
  void Replace(const Edit& edit, Changes& changes);
  void Retract(std::vector<Erasure> erasures, const Output& out);
  void Step(const Interner::Step& step, const text::Mutes& mutes, const Output& out);
  void NoteAssignments(const Slice& slice, Changes& changes);
  void ReportModels(const Output& out);
  void CitePosts(std::vector<PostSeq>& posts) const;

  bool history_;
  bool assignments_;
  bool needs_clearing_ = false;
  Counts counts_;
  std::optional<Time> time_;
  std::shared_ptr<const detect::Scorer> scorer_;
  Lanes lanes_;
  text::Vocabulary vocabulary_;
  PostTexts texts_;
  RecentPosts recent_posts_;
  text::Passage passage_;
  Describer describer_{vocabulary_, texts_, recent_posts_};

  Admission admission_;
  Interner interner_{vocabulary_, texts_};
  std::unique_ptr<ModelSet> models_;
  Alerter alerter_;
};

}  // namespace groundswell::engine
