#include "engine/engine.h"

#include <fmt/core.h>

#include <deque>

#include "codec/stored.h"
#include "core/overloaded.h"
#include "engine/answers.h"
#include "engine/learner.h"
#include "engine/rule_book.h"
#include "engine/rule_checks.h"
#include "engine/sequencer.h"
#include "engine/views.h"
#include "proto/engine.pb.h"

namespace groundswell::engine {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kTopicsInSnapshot = 10'000;  // No model has more.
constexpr std::size_t kTopicsInFrame = 100;
// A frame costs as much as some thousand posts, so a thin feed gets fewer than one a minute.
constexpr std::uint64_t kFewestPostsInFrame = 20;
constexpr Duration kLongestFrame = 15min;

Error Damaged() { return {Code::kDamaged, "the stored engine state is damaged"}; }

// Stored terms and slices mean nothing under other values of these.
Status CheckFixedSettings(const EngineOptions& options, const Checkpoint& checkpoint) {
  auto stored = SettingsOf(checkpoint);
  if (stored.empty()) return Damaged();
  for (const char* name : {"slice", "stemming"}) {
    if (stored[name] == StateSettings(options)[name]) continue;
    return Error{Code::kInvalidConfig,
                 fmt::format("{}: the stored state was made with {}; keep that, or start "
                             "afresh in another data directory",
                             name, stored[name])};
  }
  return {};
}

// Decides when each slice is learned from and under which rules. The Learner does the rest.
class SliceEngine final : public Engine {
 public:
  SliceEngine(const EngineOptions& options, const Caps& caps, std::unique_ptr<Learner> learner)
      : options_(options),
        caps_(caps),
        sequencer_({.slice = options.slice,
                    .allowed_delay = options.allowed_delay,
                    .most_open_records = caps.open_records}),
        learner_(std::move(learner)) {}

  Status Restore(const Checkpoint& checkpoint) {
    proto::Engine saved;
    proto::Sequencer sequencer;
    if (!codec::Parse(PartOf(checkpoint, "engine"), saved) ||
        !codec::Parse(PartOf(checkpoint, "sequencer"), sequencer)) {
      return Damaged();
    }
    sequencer_.Restore(sequencer);
    rules_.Restore(saved);
    for (const proto::JournalEntry& entry : saved.ahead()) {
      if (entry.has_leap()) leaps_.push_back(std::get<Leap>(codec::Read(entry)));
      if (entry.has_clearing_from()) clearings_.push_back({{entry.clearing_from()}});
    }
    frame_time_ = FromMillis(saved.frame_time());
    frame_posts_ = saved.frame_posts();
    return learner_->Restore(checkpoint, saved, rules_.in_effect());
  }

  Changes Apply(const Input& input) override {
    Changes changes;
    std::visit([&](const auto& each) { Take(each, changes); }, input);
    while (std::optional<OpenSlice> slice = NextSlice(changes)) {
      const auto learn = [&] { Learn(*std::move(slice), changes); };
      options_.around_slice ? options_.around_slice(learn) : learn();
    }
    changes.frontier = sequencer_.frontier();
    changes.topic_ids_issued = learner_->lanes().Issued();
    return changes;
  }

  [[nodiscard]] Result<Answer> Query(const Question& question) const override {
    return AnswerQuestion(question, *learner_, rules_.latest().muted());
  }

  [[nodiscard]] Progress TakeProgress() const override {
    Progress progress = sequencer_.TakeProgress();
    progress.counts = learner_->counts();
    progress.diverged = diverged_;
    progress.needs_clearing = !catching_up_ && learner_->needs_clearing();
    progress.time = learner_->time();
    return progress;
  }

  [[nodiscard]] Snapshot TakeSnapshot() const override {
    Snapshot snapshot = ViewAll(*learner_, kTopicsInSnapshot);
    snapshot.pending = sequencer_.pending();
    snapshot.tables.push_back({"engine", "open_records", sequencer_.load(), caps_.open_records});
    snapshot.tables.push_back({"engine", "watches", rules().watches().size(), caps_.watches});
    snapshot.tables.push_back({"engine", "mutes", rules().mutes().size(), kMostMutes});
    return snapshot;
  }

  [[nodiscard]] FrozenState Freeze() const override {
    proto::Engine saved;
    FrozenState state = learner_->Freeze(saved);
    proto::Settings settings;
    for (const auto& [name, value] : StateSettings(options_))
      (*settings.mutable_values())[name] = value;
    state.Add("settings", settings.SerializeAsString());
    state.AddLater("sequencer", SaverOf<proto::Sequencer>(sequencer_));
    for (const Leap& leap : leaps_) codec::Write(JournalEntry(leap), *saved.add_ahead());
    for (const Clearing& each : clearings_) codec::Write(JournalEntry(each), *saved.add_ahead());
    saved.set_frame_time(ToMillis(frame_time_));
    saved.set_frame_posts(frame_posts_);
    state.AddLater("engine", [saved = std::move(saved), rules = rules_]() mutable {
      rules.Save(saved);
      return saved.SerializeAsString();
    });
    return state;
  }

  [[nodiscard]] const RuleSet& rules() const override { return rules_.latest(); }
  [[nodiscard]] const Caps& caps() const override { return caps_; }

 private:
  void Take(const Records& records, Changes& changes) {
    learner_->NoteArrival(*records.batch, changes);
    sequencer_.Add(records.batch);
  }

  void Take(EndOfLog /*end*/, Changes& /*changes*/) { sequencer_.Finish(); }

  void Take(const Watermark& watermark, Changes& changes) {
    sequencer_.Add(watermark);
    changes.journal.emplace_back(watermark);
  }

  void Take(const Seek& seek, Changes& changes) {
    if (!sequencer_.Knows(seek.partition))
      return Take(Watermark{seek.partition, seek.next, FirstOpenToChange()}, changes);
    sequencer_.Reposition(seek);
    changes.journal.emplace_back(seek);
  }

  void Take(const Sighting& sighting, Changes& changes) {
    if (sequencer_.Add(sighting)) changes.journal.emplace_back(sighting);
  }

  void Take(const RuleEdit& edit, Changes& changes) {
    ScheduledEdit scheduled{FirstOpenToChange(), edit};
    rules_.Schedule(scheduled);
    changes.journal.emplace_back(std::move(scheduled));
  }

  void Take(ClearErased /*clear*/, Changes& changes) {
    if (catching_up_) return;
    learner_->Clear(changes);
    changes.journal.emplace_back(Clearing{sequencer_.frontier()});
  }

  // A Seek does not wait for its partition to be read as far as it was: those records are gone.
  void Take(const Resume& resume, Changes& /*changes*/) {
    std::vector<const ScheduledEdit*> edits;
    for (const JournalEntry& entry : resume.journal) {
      std::visit(Overloaded{[&](const Watermark& watermark) { sequencer_.Add(watermark); },
                            [&](const Seek& seek) { sequencer_.Reposition(seek); },
                            [&](const ScheduledEdit& edit) { edits.push_back(&edit); },
                            [&](const Sighting& sighting) { sequencer_.Add(sighting); },
                            [&](const Leap& leap) { leaps_.push_back(leap); },
                            [&](const Clearing& clearing) { clearings_.push_back(clearing); },
                            [&](const Erasure& erasure) { learner_->Hide(erasure); }},
                 entry);
    }
    // Format 1 filed the edits from before the first post last.
    std::ranges::stable_sort(edits, {}, &ScheduledEdit::from);
    for (const ScheduledEdit* edit : edits) rules_.Schedule(*edit);
    catching_up_ = resume.committed;
  }

  // No new input may change a slice before this one: it is sealed, or was before a crash.
  [[nodiscard]] SliceId FirstOpenToChange() const {
    return std::max(sequencer_.frontier(),
                    catching_up_ ? catching_up_->frontier : kBeforeAllSlices);
  }

  std::optional<OpenSlice> NextSlice(Changes& changes) {
    std::optional<OpenSlice> slice = sequencer_.Seal();
    // While catching up, the journal has the watermarks that were made for lack of room.
    if (!slice && !catching_up_) {
      for (const Watermark& watermark : sequencer_.Overflow()) Take(watermark, changes);
      slice = sequencer_.Seal();
    }
    if (catching_up_ && (slice ? slice->id : sequencer_.frontier()) >= catching_up_->frontier)
      Adopt(*std::exchange(catching_up_, std::nullopt), changes);
    return slice;
  }

  // A replay from the same checkpoint must give the later topics the same ids as this run will.
  void Adopt(const Committed& committed, Changes& changes) {
    if (!committed.topic_ids_issued.empty() &&
        committed.topic_ids_issued != learner_->lanes().Issued()) {
      changes.journal.emplace_back(Leap{committed.frontier, committed.topic_ids_issued});
    }
    diverged_ = !learner_->Adopt(committed, changes);
  }

  void Learn(OpenSlice slice, Changes& changes) {
    for (; !clearings_.empty() && clearings_.front().from <= slice.id; clearings_.pop_front())
      learner_->Clear(changes);
    if (options_.history) RecordFrame(sequencer_.StartOf(slice.id), changes);
    for (; !leaps_.empty() && leaps_.front().from <= slice.id; leaps_.pop_front())
      learner_->SkipTopicIds(leaps_.front().topic_ids_issued);
    while (const std::optional<RuleSet> before = rules_.AdvanceTo(slice.id))
      learner_->ChangeRules(*before, rules_.in_effect(), changes);
    learner_->Learn(std::move(slice), rules_.in_effect().muted(), changes);
    if (catching_up_) changes.events.clear();
  }

  // A frame closes a minute, so it is taken before the first slice of the next.
  void RecordFrame(Time next_slice, Changes& changes) {
    const auto time = learner_->time();
    const std::uint64_t posts = learner_->counts()[Fate::kAccepted];
    if (!time || *time == frame_time_ || floor<std::chrono::minutes>(next_slice) <= *time) return;
    if (posts < frame_posts_ + kFewestPostsInFrame && next_slice < frame_time_ + kLongestFrame)
      return;
    frame_time_ = *time;
    frame_posts_ = posts;
    changes.frames.push_back({*time, ViewModels(*learner_, kTopicsInFrame)});
  }

  EngineOptions options_;
  Caps caps_;
  Sequencer sequencer_;
  RuleBook rules_;
  std::unique_ptr<Learner> learner_;
  std::optional<Committed> catching_up_;
  // Of the journal, until their slices come.
  std::deque<Leap> leaps_;
  std::deque<Clearing> clearings_;
  bool diverged_ = false;
  Time frame_time_;  // Of the latest frame of history.
  std::uint64_t frame_posts_ = 0;
};

}  // namespace

Result<std::unique_ptr<Engine>> Engine::Create(const EngineOptions& options,
                                               const Checkpoint* checkpoint) {
  ASSIGN_OR_RETURN(const Caps caps, CheckOptions(options));
  if (checkpoint != nullptr) RETURN_IF_ERROR(CheckFixedSettings(options, *checkpoint));
  ASSIGN_OR_RETURN(auto learner, Learner::Create(options, caps, checkpoint));
  auto engine = std::make_unique<SliceEngine>(options, caps, std::move(learner));
  if (checkpoint != nullptr) RETURN_IF_ERROR(engine->Restore(*checkpoint));
  return engine;
}

std::map<std::string, std::string> SettingsOf(const Checkpoint& checkpoint) {
  proto::Settings settings;
  if (!codec::Parse(PartOf(checkpoint, "settings"), settings)) return {};
  return {settings.values().begin(), settings.values().end()};
}

}  // namespace groundswell::engine
