#include "runtime/service.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <limits>

#include "codec/wording.h"
#include "config/checks.h"
#include "engine/rule_checks.h"
#include "feed/kafka_feed.h"
#include "ingest/decoder.h"
#include "runtime/signals.h"

namespace groundswell::runtime {
namespace {

using namespace std::chrono_literals;

constexpr Steady::duration kLongestIdle = 100ms;
// Publishing waits this many times its own cost, so it takes a small share of the engine's thread.
constexpr int kPublishRestFactor = 30;
constexpr int kClearingRestFactor = 200;
constexpr Steady::duration kShortestPublishRest = 50ms;
constexpr Steady::duration kLongestPublishRest = 1s;
constexpr Duration kMostAhead = 1min;             // Of our own clock.
constexpr Steady::duration kLongestCatchUp = 3s;  // Before it is ready all the same.

}  // namespace

Service::Service(const config::Config& config, store::Store& store, Recovered recovered,
                 Workers& workers, api::Metrics& metrics)
    : config_(config),
      store_(store),
      workers_(workers),
      engine_(std::move(recovered.engine)),
      progress_(engine_->TakeProgress()),
      uncommitted_(std::move(recovered.changes)),
      needs_checkpoint_(recovered.needs_checkpoint),
      mailbox_(*engine_, store, config.input),
      checkpointer_(
          {config.checkpoint_interval, config.retention, config.kafka.connection.brokers.empty()},
          *engine_, store, metrics, recovered.from),
      timeouts_(config.engine.allowed_delay),
      monitor_(WallTime()) {}

Status Service::Start(std::vector<std::unique_ptr<notify::Receiver>> receivers) {
  const Rules stored = engine_->rules().Copy();
  Rules rules = MergeRules(config_.rules, stored);
  RETURN_IF_ERROR(engine::CheckRules(rules, engine_->caps().watches));
  for (const Watch& watch : rules.watches) {
    if (const Status usable = config::CheckWatch(watch, config_); !usable.ok())
      spdlog::warn("{}", usable.error().message);
  }
  RETURN_IF_ERROR(store_.TakeCurrentFormat());
  if (rules != stored) Apply(ReplaceRules{std::move(rules)});
  mailbox_.PublishRules();
  mailbox_.AcceptEdits([this](const Mailbox::Editor& editor) { return EditRules(editor); });

  for (std::size_t i = 0; i < receivers.size(); ++i) {
    ASSIGN_OR_RETURN(
        couriers_.emplace_back(),
        notify::Courier::Start(config_.receivers[i], std::move(receivers[i]), mailbox_.Archive(),
                               store_.cursors(), notify::Courier::Leave::kNothing));
  }
  RETURN_IF_ERROR(OpenFeed());

  RETURN_IF_ERROR(needs_checkpoint_ ? CheckpointNow() : CommitAndPublish());
  PublishState();
  return {};
}

Status Service::OpenFeed() {
  const auto wake = [this] { mailbox_.Wake(); };
  if (!config_.kafka.connection.brokers.empty()) {
    feed::KafkaOptions options = config_.kafka;
    options.store_id = store_.id();
    ASSIGN_OR_RETURN(feed_, feed::OpenKafkaFeed(options, PositionsOf(progress_), wake));
    if (config_.dead_letter_topic.empty()) return {};
    ASSIGN_OR_RETURN(auto producer,
                     clients::KafkaProducer::Create(options.connection, config_.dead_letter_topic));
    dead_letters_.emplace(std::move(producer));
    return {};
  }
  ASSIGN_OR_RETURN(auto log,
                   feed::EmbeddedLog::Open(store_.database(), PositionsOf(progress_), wake));
  mailbox_.AcceptPosts(*log);
  feed_ = std::move(log);
  return {};
}

Status Service::Run() {
  while (!StopRequested() && !feed_->state().taken) {
    mailbox_.RunJobs();
    bool busy = false;
    if (store_problem_.empty()) {
      busy = Read();
      busy = LearnFromNextBatch() || busy;
      ApplyTimeouts();
      ClearIfDue();
    }
    if (progress_.diverged && !std::exchange(saved_divergence_, true))
      static_cast<void>(CheckpointNow());
    PublishIfDue();
    CheckpointIfDue();
    if (Steady::now() >= next_state_) PublishState();
    if (!busy) mailbox_.Wait(kLongestIdle);
  }
  mailbox_.Close();
  const Status saved = CheckpointNow();
  for (const auto& courier : couriers_) courier->RequestStop();
  return feed_->state().taken ? Error{Code::kConflict, feed_->state().problem} : saved;
}

// The next snapshot comes in its own time, so an edit costs no more when there are many topics.
Status Service::EditRules(const Mailbox::Editor& editor) {
  if (!store_problem_.empty()) return Error{Code::kUnavailable, store_problem_};
  ASSIGN_OR_RETURN(const RuleEdit edit, editor(engine_->rules()));
  RETURN_IF_ERROR(engine::CheckEdit(edit, engine_->rules(), engine_->caps().watches));
  if (const auto* upsert = std::get_if<UpsertWatch>(&edit))
    RETURN_IF_ERROR(config::CheckWatch(upsert->watch, config_));
  Apply(edit);
  if (Commit().ok()) return {};
  return Error{Code::kUnavailable, store_problem_ + ", and the edit will then take effect"};
}

void Service::Apply(const engine::Input& input) {
  uncommitted_.Append(engine_->Apply(input));
  progress_ = engine_->TakeProgress();
  unpublished_ = true;
}

// Reading the partition that is furthest behind lets slices seal. Reading one that is ahead only
// fills memory, so it stops once that is full.
bool Service::Read() {
  if (workers_.full()) return false;
  feed::Poll poll = feed_->Read([this](PartitionId id) {
    const auto* const partition = progress_.crowded ? progress_.Find(id) : nullptr;
    return partition == nullptr || partition->open_from <= progress_.frontier;
  });
  if (!poll.starts.empty()) StartPartitions(poll.starts);
  for (feed::Delivery& delivery : poll.deliveries) {
    decoding_.push_back(delivery.present_since);
    workers_.Submit([&input = config_.input, raw = std::move(delivery.batch)]() mutable {
      return ingest::Decode(std::move(raw), input);
    });
  }
  return !poll.deliveries.empty();
}

bool Service::LearnFromNextBatch() {
  if (workers_.empty()) return false;
  const Workers::Batch batch = workers_.Take();
  const Time now = WallTime();
  monitor_.Saw(*batch, now);
  // A producer's fast clock stamps both the post and its record.
  const auto is_ahead = [now](const Record& record) { return record.logged > now + kMostAhead; };
  if (std::ranges::any_of(batch->records, is_ahead))
    Apply(Sighting{batch->partition, batch->records.front().offset, batch->end.next, now});
  if (dead_letters_) dead_letters_->Add(*batch);
  Apply(engine::Records{batch});
  timeouts_.Saw(progress_.latest_joined, decoding_.front());
  decoding_.pop_front();
  return true;
}

void Service::StartPartitions(const std::map<PartitionId, Offset>& starts) {
  while (LearnFromNextBatch()) {
  }
  // What was read before a gap can never be read again, so a restart must not need to.
  const auto is_known = [this](const auto& start) {
    return progress_.Find(start.first) != nullptr;
  };
  if (std::ranges::any_of(starts, is_known)) static_cast<void>(CheckpointNow());
  for (const auto& [id, start] : starts) Apply(Seek{id, start});
  static_cast<void>(CommitAndPublish());  // The `start` setting must be settled only once.
  next_state_ = {};
}

void Service::ApplyTimeouts() {
  for (const Watermark& watermark : timeouts_.Due(progress_, feed_->state(), Steady::now()))
    Apply(watermark);
}

void Service::ClearIfDue() {
  if (!progress_.needs_clearing || Steady::now() < next_clearing_) return;
  const auto start = Steady::now();
  Apply(engine::ClearErased{});
  next_clearing_ = start + (Steady::now() - start) * kClearingRestFactor;
}

void Service::PublishIfDue() {
  constexpr std::size_t kMostFramesWaiting = 50;
  const bool pressing = store_problem_.empty() && (!uncommitted_.events.empty() ||
                                                   uncommitted_.frames.size() > kMostFramesWaiting);
  if (unpublished_ && (pressing || Steady::now() >= next_publish_))
    static_cast<void>(CommitAndPublish());
}

Status Service::CommitAndPublish() {
  const auto start = Steady::now();
  if (std::exchange(unpublished_, true)) checkpointer_.NoteChange();
  next_publish_ = start + kLongestPublishRest;
  RETURN_IF_ERROR(Commit());
  mailbox_.PublishSnapshot();
  published_ = progress_.frontier;
  unpublished_ = false;
  const auto now = Steady::now();
  next_publish_ = now + std::clamp((now - start) * kPublishRestFactor, kShortestPublishRest,
                                   kLongestPublishRest);
  next_state_ = {};
  return {};
}

// A failure is kept in `store_problem_`, from where PublishState logs it and fails readiness.
Status Service::Commit() {
  const EventSeq last_event = store_.last_event();
  if (Status committed = store_.Commit(uncommitted_, WallTime()); !committed.ok()) {
    store_problem_ = committed.error().message + "; reading is paused until it can be written";
    return committed;
  }
  store_problem_.clear();
  const Changes changes = std::exchange(uncommitted_, {});
  const auto is_edit = [](const auto& each) { return std::holds_alternative<ScheduledEdit>(each); };
  if (std::ranges::any_of(changes.journal, is_edit)) mailbox_.PublishRules();
  if (changes.events.empty()) return {};
  DirectCouriers();
  for (const auto& courier : couriers_) courier->Wake();
  LogEvents(last_event);
  return {};
}

void Service::LogEvents(EventSeq after) const {
  const auto events =
      mailbox_.Archive().EventsAfter(after, std::numeric_limits<std::size_t>::max());
  if (!events.ok()) return spdlog::warn("{}", events.error().message);
  for (const AlertEvent& event : events.value())
    spdlog::info("alert {}{}", codec::Summary(event), event.delayed ? ", delayed" : "");
}

void Service::CheckpointIfDue() {
  static_cast<void>(CollectCheckpoint(/*wait=*/false));
  if (!store_problem_.empty() || !checkpointer_.Due(progress_.counts.settled())) return;
  if (unpublished_ && !CommitAndPublish().ok()) return;
  if (const Status begun = BeginCheckpoint(); !begun.ok())
    checkpoint_problem_ = begun.error().message;
}

Status Service::CheckpointNow() {
  static_cast<void>(CollectCheckpoint(/*wait=*/true));
  RETURN_IF_ERROR(CommitAndPublish());
  RETURN_IF_ERROR(BeginCheckpoint());
  return CollectCheckpoint(/*wait=*/true);
}

// The checkpoint notes where each partition is known to end. Transaction markers up to there may
// expire before the next start, which is then no gap.
Status Service::BeginCheckpoint() {
  for (auto [id, position] : PositionsOf(progress_)) {
    if (!feed_->state().IsAtEnd(id, position.next)) continue;
    position.empty_until = feed_->state().partitions.at(id).end;
    const auto nothing = std::make_shared<const RecordBatch>(RecordBatch{id, position});
    uncommitted_.Append(engine_->Apply(engine::Records{nothing}));
  }
  progress_ = engine_->TakeProgress();
  RETURN_IF_ERROR(Commit());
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

void Service::DirectCouriers() {
  using Leave = notify::Courier::Leave;
  const feed::FeedState& feed = feed_->state();
  const bool is_behind =
      !workers_.empty() || !uncommitted_.events.empty() || !monitor_.IsAtEnd(feed);
  const Leave leave = feed.contested                                  ? Leave::kNothing
                      : is_behind && monitor_.IsInBacklog(WallTime()) ? Leave::kUpToDelayed
                                                                      : Leave::kAll;
  for (const auto& courier : couriers_) courier->Allow(leave);
}

void Service::PublishState() {
  const feed::FeedState& feed = feed_->state();
  ServiceState state{.name = config_.name,
                     .source = config_.kafka.connection.brokers.empty() ? "embedded" : "kafka",
                     .memory_budget = config_.engine.memory_budget,
                     .last_checkpoint = checkpointer_.last_written()};
  monitor_.Describe(feed, progress_.time, WallTime(), state);
  DirectCouriers();
  for (const auto& courier : couriers_) state.receivers.push_back(courier->state());
  if (dead_letters_) state.receivers.push_back(dead_letters_->state());
  state.problem = store_problem_.empty() ? checkpoint_problem_ : store_problem_;
  const bool can_store = state.problem.empty();
  const std::string backfill = monitor_.CheckBackfill(progress_.counts);
  if (can_store) state.problem = feed.problem.empty() ? backfill : feed.problem;
  if (state.problem != logged_problem_) {
    logged_problem_ = state.problem;
    spdlog::log(state.problem.empty() || state.problem == feed::kConnecting ? spdlog::level::info
                                                                            : spdlog::level::warn,
                "{}", state.problem.empty() ? "reading the feed" : state.problem);
  }

  // With state to show, it serves even though the brokers are away.
  const bool has_state = !progress_.partitions.empty();
  const bool caught_up = feed.reached && published_ >= store_.committed_frontier();
  started_up_ =
      started_up_ || caught_up || (has_state && Steady::now() > started_ + kLongestCatchUp);
  state.ready = can_store && !feed.halted && !feed.failing && started_up_;
  if (!state.ready && state.problem.empty()) state.problem = "catching up after a restart";
  mailbox_.PublishState(std::move(state));
  next_state_ = Steady::now() + (started_up_ ? 500ms : 0ms);
}

}  // namespace groundswell::runtime
