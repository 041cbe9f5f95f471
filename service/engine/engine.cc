#include "engine/engine.h"

#include <fmt/core.h>

#include "engine/rule_checks.h"
#include "engine/views.h"
#include "formats/stored.h"
#include "proto/engine.pb.h"

namespace groundswell::engine {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kTopicsInSnapshot = 10'000;  // No model has more.
constexpr std::size_t kTopicsInFrame = 100;
// A frame costs as much as some thousand posts, so a thin feed gets fewer than one a minute.
constexpr std::uint64_t kFewestPostsInFrame = 20;
constexpr Duration kLongestFrame = 15min;

}  // namespace

Engine::Engine(const EngineOptions& options, const Caps& caps)
    : options_(options),
      caps_(caps),
      sequencer_({.slice = options.slice,
                  .allowed_delay = options.allowed_delay,
                  .most_open_records = caps.open_records}) {}

Result<std::unique_ptr<Engine>> Engine::Create(const EngineOptions& options,
                                               const Checkpoint* checkpoint) {
  ASSIGN_OR_RETURN(const Caps caps, CheckOptions(options));
  auto engine = std::make_unique<Engine>(options, caps);
  proto::Engine saved;
  if (checkpoint != nullptr) {
    auto stored = SettingsOf(*checkpoint);
    proto::Sequencer sequencer;
    if (stored.empty() || !formats::Parse(PartOf(*checkpoint, "engine"), saved) ||
        !formats::Parse(PartOf(*checkpoint, "sequencer"), sequencer)) {
      return Error{Code::kDamaged, "the stored engine state is damaged"};
    }
    for (const char* name : {"slice", "stemming"}) {
      if (stored[name] == StateSettings(options)[name]) continue;
      return Error{Code::kInvalidConfig,
                   fmt::format("{}: the stored state was made with {}; keep that, or start "
                               "afresh in another data directory",
                               name, stored[name])};
    }
    engine->sequencer_.Restore(sequencer);
  }
  ASSIGN_OR_RETURN(engine->learner_,
                   Learner::Create(options, caps, checkpoint, saved, engine->changes_));
  engine->rules_ = std::make_shared<const Rules>(engine->learner_->rules());
  for (const auto& change : saved.rule_changes()) engine->Recall(formats::Read(change));
  engine->frame_time_ = FromMillis(saved.frame_time());
  engine->frame_posts_ = saved.frame_posts();
  return engine;
}

void Engine::Note(const JournalEntry& entry) {
  Recall(entry);
  changes_.journal.push_back(entry);
}

void Engine::Recall(const JournalEntry& entry) {
  if (const auto* release = std::get_if<Release>(&entry)) {
    sequencer_.Add(*release);
  } else if (const auto* change = std::get_if<RulesChange>(&entry)) {
    rule_changes_[change->from] = change->rules;
    rules_ = std::make_shared<const Rules>(rule_changes_.rbegin()->second);
  } else {
    learner_->texts().Hide(std::get<Erasure>(entry));
  }
}

SliceId Engine::Add(const std::shared_ptr<const RecordBatch>& batch) {
  for (const Record& record : batch->records) {
    if (record.fate == Fate::kDelete || record.fate == Fate::kTakedown) {
      Note(ErasureOf(record));
    } else if (record.fate != Fate::kAccepted) {
      ++learner_->counts()[record.fate];
    }
  }
  return sequencer_.Add(batch);
}

bool Engine::AdvanceOneSlice() {
  std::optional<OpenSlice> slice = sequencer_.Seal();
  // While catching up, the journal has the releases that were made.
  if (!slice && !catching_up_) {
    for (const Release& release : sequencer_.Overflow()) Note(release);
    slice = sequencer_.Seal();
  }
  if (catching_up_ && (slice ? slice->id : sequencer_.frontier()) >= catching_up_->frontier) {
    learner_->Adopt(*std::exchange(catching_up_, std::nullopt));
  }
  if (!slice) return false;
  if (options_.history) RecordFrame(sequencer_.StartOf(slice->id));
  while (!rule_changes_.empty() && rule_changes_.begin()->first <= slice->id) {
    learner_->SetRules(rule_changes_.extract(rule_changes_.begin()).mapped());
  }
  learner_->Learn(*std::move(slice));
  if (catching_up_) changes_.events.clear();
  return true;
}

// A frame closes a minute, so it is taken before the first slice of the next.
void Engine::RecordFrame(Time next_slice) {
  const auto time = learner_->time();
  const std::uint64_t posts = learner_->counts()[Fate::kAccepted];
  if (!time || *time == frame_time_ || floor<std::chrono::minutes>(next_slice) <= *time) return;
  if (posts < frame_posts_ + kFewestPostsInFrame && next_slice < frame_time_ + kLongestFrame)
    return;
  frame_time_ = *time;
  frame_posts_ = posts;
  changes_.frames.push_back({*time, ViewModels(*learner_, kTopicsInFrame)});
}

Changes Engine::TakeChanges() {
  changes_.frontier = sequencer_.frontier();
  changes_.topic_ids_issued = learner_->models().TopicIdsIssued();
  return std::exchange(changes_, {});
}

Snapshot Engine::TakeSnapshot() const {
  const models::BurstModel* const bursts = learner_->models().bursts();
  Snapshot snapshot{.time = learner_->time(),
                    .models = ViewModels(*learner_, kTopicsInSnapshot),
                    .watched = ViewWatches(*learner_),
                    .counts = learner_->counts(),
                    .pending = sequencer_.pending(),
                    .alerts_open = learner_->alerts().open(),
                    .warm_up = bursts == nullptr ? 1 : bursts->WarmUp(),
                    .tables = ViewTables(*learner_),
                    .rules = rules_};
  for (const WatchSet::Entry& entry : learner_->watches().entries())
    snapshot.watch_matches[entry.watch.id] = entry.matches;
  snapshot.tables.push_back({"engine", "open_records", sequencer_.load(), caps_.open_records});
  snapshot.tables.push_back({"engine", "watches", rules_->watches.size(), caps_.watches});
  snapshot.tables.push_back({"engine", "mutes", rules_->mutes.size(), kMostMutes});
  return snapshot;
}

FrozenState Engine::Freeze() const {
  proto::Engine saved;
  FrozenState state = learner_->Freeze(saved);
  proto::Settings settings;
  for (const auto& [name, value] : StateSettings(options_))
    (*settings.mutable_values())[name] = value;
  state.Add("settings", settings.SerializeAsString());
  state.AddLater("sequencer", SaverOf<proto::Sequencer>(sequencer_));

  for (const auto& [from, rules] : rule_changes_) {
    formats::Write(RulesChange{from, rules}, *saved.add_rule_changes());
  }
  saved.set_frame_time(ToMillis(frame_time_));
  saved.set_frame_posts(frame_posts_);
  state.Add("engine", saved.SerializeAsString());
  return state;
}

std::map<std::string, std::string> SettingsOf(const Checkpoint& checkpoint) {
  proto::Settings settings;
  if (!formats::Parse(PartOf(checkpoint, "settings"), settings)) return {};
  return {settings.values().begin(), settings.values().end()};
}

}  // namespace groundswell::engine
