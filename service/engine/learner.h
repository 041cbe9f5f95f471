#pragma once
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/changes.h"
#include "engine/alert_book.h"
#include "engine/model_set.h"
#include "engine/mutes.h"
#include "engine/post_texts.h"
#include "engine/recent_keys.h"
#include "engine/recent_posts.h"
#include "engine/sequencer.h"
#include "engine/watch_set.h"

namespace groundswell::proto {
class Engine;
}

namespace groundswell::engine {

// Gets each accepted post with the topic that each model gave it, in the order of the models.
using AssignmentSink = std::function<void(const Record& post, std::span<const TermId> terms,
                                          std::span<const TopicId> topics)>;

// Takes sealed slices through the models: it drops repeats, erased posts and muted authors, gives
// terms their ids, and turns what the models report into alert events and history.
class Learner {
 public:
  static Result<std::unique_ptr<Learner>> Create(const EngineOptions& options, const Caps& caps,
                                                 const Checkpoint* checkpoint,
                                                 const proto::Engine& saved, Changes& changes);
  Learner(const EngineOptions& options, const Caps& caps, std::unique_ptr<ModelSet> models,
          Changes& changes);

  // Requires slices in ascending order.
  void Learn(OpenSlice slice);
  // From the next slice on.
  void SetRules(const Rules& rules);
  // Goes on from what an earlier run has shown, once it has learned from the same slices.
  void Adopt(const Shown& shown);
  void SetAssignmentSink(AssignmentSink sink) { sink_ = std::move(sink); }

  Counts& counts() { return counts_; }
  PostTexts& texts() { return texts_; }
  [[nodiscard]] const Counts& counts() const { return counts_; }
  [[nodiscard]] const PostTexts& texts() const { return texts_; }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const ModelSet& models() const { return *models_; }
  [[nodiscard]] const WatchSet& watches() const { return watches_; }
  [[nodiscard]] const AlertBook& alerts() const { return alerts_; }
  [[nodiscard]] const RecentKeys& recent_ids() const { return recent_ids_; }
  [[nodiscard]] const RecentPosts& recent_posts() const { return recent_posts_; }
  [[nodiscard]] std::optional<Time> time() const { return time_; }

  // Its small state goes into `out`, and the rest is returned as parts.
  [[nodiscard]] FrozenState Freeze(proto::Engine& out) const;

 private:
  Status Restore(const Checkpoint& checkpoint, const proto::Engine& saved);
  void UseRules(const Rules& rules);

  void Erase(std::span<const Arrival> arrivals);
  void Admit(std::vector<Arrival>& arrivals);
  // Takes as many posts as one step holds, and returns their number.
  std::size_t Step(std::span<const Arrival> arrivals);
  void MakeRoomFor(std::size_t tokens);
  void NoteAssignments();
  void ReportModels();
  void Report(const Watch* watch, const models::Outcome& outcome);
  void NotePoint(const Watch* watch, const AlertEvent& event);
  void Announce(AlertEvent event);
  void CitePosts(std::vector<PostSeq>& posts) const;

  bool history_;
  Changes& changes_;
  std::unique_ptr<ModelSet> models_;
  WatchSet watches_;
  WatchSet::Report report_watch_;
  AlertBook alerts_;
  PostTexts texts_;
  RecentKeys recent_ids_;
  RecentPosts recent_posts_;
  Rules rules_;
  Mutes mutes_;
  Counts counts_;
  std::optional<Time> time_;
  AssignmentSink sink_;

  // Of the slice and the step at hand.
  std::optional<Time> logged_;
  std::vector<SlicePost> posts_;
  std::vector<const Record*> records_;
  std::vector<TermId> terms_;
};

// What a delete or a takedown asks.
Erasure ErasureOf(const Record& record);

}  // namespace groundswell::engine
