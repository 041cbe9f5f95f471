#include "app/service.h"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "app/config_checks.h"
#include "app/report.h"
#include "app/signals.h"
#include "engine/rule_checks.h"
#include "feed/kafka_feed.h"
#include "formats/decoder.h"

namespace groundswell::app {
namespace {

using namespace std::chrono_literals;

constexpr Steady::duration kLongestIdle = 100ms;
// Showing waits this many times its own cost, so it takes a small share of the engine's thread.
constexpr int kShowRestFactor = 30;
constexpr Steady::duration kShortestShowRest = 50ms;
constexpr Steady::duration kLongestShowRest = 1s;
constexpr Steady::duration kLongestCatchUp = 3s;  // Before it is ready all the same.

}  // namespace

Service::Service(const Config& config, store::Store& store, Recovered recovered, Workers& workers,
                 api::Metrics& metrics)
    : config_(config),
      store_(store),
      workers_(workers),
      metrics_(metrics),
      engine_(std::move(recovered.engine)),
      needs_checkpoint_(recovered.needs_checkpoint),
      desk_(*engine_, store, config.input),
      checkpointer_(
          {config.checkpoint_interval, config.retention, config.kafka.connection.brokers.empty()},
          *engine_, store, metrics, recovered.from),
      timeouts_(config.engine.allowed_delay),
      monitor_(WallTime()) {}

Status Service::Start(std::vector<std::unique_ptr<notify::Receiver>> receivers) {
  const Rules rules = MergeRules(config_.rules, engine_->rules());
  RETURN_IF_ERROR(engine::CheckRules(rules, engine_->caps().watches));
  if (const Status usable = CheckWatches(rules, config_); !usable.ok())
    spdlog::warn("{}", usable.error().message);
  if (rules != engine_->rules())
    engine_->Note(RulesChange{FirstOpenToChange(*engine_, store_), rules});
  desk_.Publish(engine_->TakeSnapshot());
  desk_.AcceptEdits([this](const Desk::RulesEdit& edit) { return ChangeRules(edit); });

  for (std::size_t i = 0; i < receivers.size(); ++i) {
    const auto redact = [this](AlertEvent& event) { desk_.Current()->mutes.Apply(event); };
    ASSIGN_OR_RETURN(
        couriers_.emplace_back(),
        notify::Courier::Start(config_.receivers[i], std::move(receivers[i]), store_, redact));
  }
  RETURN_IF_ERROR(OpenFeed());

  RETURN_IF_ERROR(needs_checkpoint_ ? CheckpointNow() : Show());
  PublishState();
  return {};
}

Status Service::OpenFeed() {
  const auto wake = [this] { desk_.Wake(); };
  if (!config_.kafka.connection.brokers.empty()) {
    feed::KafkaOptions options = config_.kafka;
    options.store_id = store_.id();
    ASSIGN_OR_RETURN(feed_, feed::OpenKafkaFeed(options, PositionsOf(*engine_), wake));
    if (config_.dead_letter_topic.empty()) return {};
    ASSIGN_OR_RETURN(auto producer,
                     feed::KafkaProducer::Create(options.connection, config_.dead_letter_topic));
    dead_letters_.emplace(std::move(producer));
    return {};
  }
  ASSIGN_OR_RETURN(auto log,
                   feed::EmbeddedLog::Open(store_.database(), PositionsOf(*engine_), wake));
  desk_.AcceptPosts(*log);
  feed_ = std::move(log);
  return {};
}

Status Service::Run() {
  while (!StopRequested() && !feed_->state().taken) {
    desk_.RunJobs();
    bool busy = false;
    if (!uncommitted_) {
      busy = Read();
      busy = LearnFromNextBatch() || busy;
      Advance();
    }
    ShowIfDue();
    CheckpointIfDue();
    if (Steady::now() >= next_state_) PublishState();
    if (!busy) desk_.Wait(kLongestIdle);
  }
  desk_.Close();
  const Status saved = CheckpointNow();
  for (const auto& courier : couriers_) courier->RequestStop();
  return feed_->state().taken ? Error{Code::kConflict, feed_->state().problem} : saved;
}

Status Service::ChangeRules(const Desk::RulesEdit& edit) {
  if (uncommitted_) return Error{Code::kUnavailable, store_problem_};
  Rules rules = engine_->rules();
  RETURN_IF_ERROR(edit(rules));
  RETURN_IF_ERROR(engine::CheckRules(rules, engine_->caps().watches));
  // One that a change of configuration has left without its receiver must not block other edits.
  Rules edited;
  std::ranges::copy_if(
      rules.watches, std::back_inserter(edited.watches), [this](const Watch& watch) {
        const auto old =
            std::ranges::lower_bound(engine_->rules().watches, watch.id, {}, &Watch::id);
        return old == engine_->rules().watches.end() || *old != watch;
      });
  RETURN_IF_ERROR(CheckWatches(edited, config_));
  engine_->Note(RulesChange{FirstOpenToChange(*engine_, store_), std::move(rules)});
  checkpointer_.NoteChange();
  if (Show().ok()) return {};
  return Error{Code::kUnavailable, store_problem_ + ", and the edit will then take effect"};
}

// Reading the partition that is furthest behind lets slices seal. Reading one that is ahead only
// fills memory, so it stops once that is full.
bool Service::Read() {
  if (workers_.full()) return false;
  const engine::Sequencer& sequencer = engine_->sequencer();
  const bool crowded = sequencer.load() > engine_->caps().open_records / 4;
  const auto partitions = crowded ? sequencer.Partitions() : decltype(sequencer.Partitions()){};
  feed::Poll poll = feed_->Read([&](PartitionId id) {
    const auto found = partitions.find(id);
    return found == partitions.end() || found->second.open_from <= sequencer.frontier();
  });
  if (!poll.starts.empty()) StartPartitions(poll.starts);
  for (feed::Delivery& delivery : poll.deliveries) {
    decoding_.push_back(delivery.present_since);
    workers_.Submit([&input = config_.input, raw = std::move(delivery.batch)]() mutable {
      return formats::Decode(std::move(raw), input);
    });
  }
  return !poll.deliveries.empty();
}

bool Service::LearnFromNextBatch() {
  if (workers_.empty()) return false;
  const Workers::Batch batch = workers_.Take();
  monitor_.Saw(*batch);
  if (dead_letters_) dead_letters_->Add(*batch);
  timeouts_.Saw(engine_->Add(batch), decoding_.front());
  decoding_.pop_front();
  unshown_ = true;
  return true;
}

void Service::StartPartitions(const std::map<PartitionId, Offset>& starts) {
  while (LearnFromNextBatch()) {
  }
  const auto known = engine_->sequencer().Partitions();
  bool skipped = false;
  for (const auto& [id, start] : starts) {
    skipped = skipped || known.contains(id);
    if (known.contains(id)) {
      engine_->sequencer().Reposition(id, start);
    } else {
      engine_->Note(Release{id, start, FirstOpenToChange(*engine_, store_)});
    }
  }
  // The journal cannot say that records were skipped, and `start` must be settled only once.
  static_cast<void>(skipped ? CheckpointNow() : Show());
  next_state_ = {};
}

void Service::Advance() {
  for (const Release& release :
       timeouts_.Due(engine_->sequencer(), feed_->state(), Steady::now())) {
    engine_->Note(release);
    unshown_ = true;
  }
  for (auto start = Steady::now(); engine_->AdvanceOneSlice(); start = Steady::now()) {
    metrics_.ObserveSlice(Steady::now() - start);
    unshown_ = true;
  }
  unshown_ = unshown_ || !engine_->changes().events.empty();
}

void Service::ShowIfDue() {
  constexpr std::size_t kMostFramesWaiting = 50;
  const Changes& changes = engine_->changes();
  const bool pressing =
      !uncommitted_ && (!changes.events.empty() || changes.frames.size() > kMostFramesWaiting);
  if (unshown_ && (pressing || Steady::now() >= next_show_)) static_cast<void>(Show());
}

Status Service::Show() {
  const auto start = Steady::now();
  if (std::exchange(unshown_, true)) checkpointer_.NoteChange();
  next_show_ = start + kLongestShowRest;
  if (uncommitted_) RETURN_IF_ERROR(Commit());
  uncommitted_ = engine_->TakeChanges();
  RETURN_IF_ERROR(Commit());
  desk_.Publish(engine_->TakeSnapshot());
  shown_ = engine_->sequencer().frontier();
  unshown_ = false;
  const auto now = Steady::now();
  next_show_ =
      now + std::clamp((now - start) * kShowRestFactor, kShortestShowRest, kLongestShowRest);
  next_state_ = {};
  return {};
}

// A failure is kept in `store_problem_`, from where PublishState logs it and fails readiness.
Status Service::Commit() {
  if (Status committed = store_.Commit(*uncommitted_, WallTime()); !committed.ok()) {
    store_problem_ = committed.error().message + "; reading is paused until it can be written";
    return committed;
  }
  store_problem_.clear();
  for (AlertEvent& event : uncommitted_->events) {
    desk_.Current()->mutes.Apply(event);
    spdlog::info("alert {}{}", Headline(event), event.delayed ? ", delayed" : "");
    for (const auto& courier : couriers_) courier->Wake();
  }
  uncommitted_.reset();
  return {};
}

void Service::CheckpointIfDue() {
  static_cast<void>(CollectCheckpoint(/*wait=*/false));
  if (uncommitted_ || !checkpointer_.Due() || (unshown_ && !Show().ok())) return;
  if (const Status begun = BeginCheckpoint(); !begun.ok())
    checkpoint_problem_ = begun.error().message;
}

Status Service::CheckpointNow() {
  static_cast<void>(CollectCheckpoint(/*wait=*/true));
  RETURN_IF_ERROR(Show());
  RETURN_IF_ERROR(BeginCheckpoint());
  return CollectCheckpoint(/*wait=*/true);
}

Status Service::BeginCheckpoint() {
  for (const auto& [id, position] : PositionsOf(*engine_)) {
    if (feed_->state().IsAtEnd(id, position.next))
      engine_->sequencer().NoteEnd(id, feed_->state().partitions.at(id).end);
  }
  return checkpointer_.Begin();
}

Status Service::CollectCheckpoint(bool wait) {
  const auto written = checkpointer_.Collect(wait);
  if (!written) return {};
  checkpoint_problem_ = written->ok() ? "" : "cannot checkpoint: " + written->error().message;
  if (!written->ok()) return written->error();
  feed_->Announce(written->value());
  return {};
}

void Service::PublishState() {
  const feed::FeedState& feed = feed_->state();
  ServiceState state{.name = config_.name,
                     .source = config_.kafka.connection.brokers.empty() ? "embedded" : "kafka",
                     .memory_budget = config_.engine.memory_budget,
                     .last_checkpoint = checkpointer_.last_written()};
  monitor_.Describe(feed, WallTime(), state);
  for (const auto& courier : couriers_) state.receivers.push_back(courier->state());
  if (dead_letters_) state.receivers.push_back(dead_letters_->state());
  state.problem = store_problem_.empty() ? checkpoint_problem_ : store_problem_;
  const bool can_store = state.problem.empty();
  const std::string backfill = monitor_.CheckBackfill(desk_.Current()->snapshot);
  if (can_store) state.problem = feed.problem.empty() ? backfill : feed.problem;
  if (state.problem != logged_problem_) {
    logged_problem_ = state.problem;
    spdlog::log(state.problem.empty() || state.problem == feed::kConnecting ? spdlog::level::info
                                                                            : spdlog::level::warn,
                "{}", state.problem.empty() ? "reading the feed" : state.problem);
  }

  // With state to show, it serves even though the brokers are away.
  const bool has_state = !engine_->sequencer().Partitions().empty();
  const bool caught_up = feed.reached && shown_ >= store_.shown_frontier();
  started_up_ =
      started_up_ || caught_up || (has_state && Steady::now() > started_ + kLongestCatchUp);
  state.ready = can_store && !feed.halted && !feed.failing && started_up_;
  if (!state.ready && state.problem.empty()) state.problem = "catching up after a restart";
  desk_.Publish(std::move(state));
  next_state_ = Steady::now() + (started_up_ ? 500ms : 0ms);
}

}  // namespace groundswell::app
