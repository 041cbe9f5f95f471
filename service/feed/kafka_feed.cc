#include "feed/kafka_feed.h"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <deque>

#include "clients/kafka_client.h"
#include "clients/resident_memory.h"
#include "core/hash.h"
#include "feed/fetch_guard.h"
#include "feed/kafka_values.h"
#include "feed/partition_monitor.h"

namespace groundswell::feed {
namespace {

constexpr std::size_t kMostSightings = 64;
constexpr int kFailuresToGiveNotice = 3;
// Left to itself, a consumer reads on at its old offsets in a Kafka topic that was made anew while
// the brokers were out of reach, or this process stood still.
constexpr auto kLongestUnsurveyed = std::chrono::seconds(10);

struct Reader {
  Position position;
  clients::KafkaQueue queue;  // Null until it is assigned.
  bool changed = false;       // The log is not the one that was read before.
  std::optional<Offset> end;  // Where fetching has found it to end, if nothing has come since.
  bool verifying = false;     // It starts one record early, to see that the log is the same.
  std::deque<std::pair<Offset, SteadyTime>>
      sightings;  // The log's end, and when it was seen there.
};

// Each partition has its own queue, so one that is ahead is simply not read; pausing it would
// throw away what has been fetched. Any trouble drops the consumer, and the next survey makes a
// new one, which checks every position again.
class KafkaFeed : public Feed {
 public:
  KafkaFeed(KafkaOptions options, const Positions& positions, Wake wake,
            std::unique_ptr<PartitionMonitor> monitor)
      : options_(std::move(options)),
        wake_(std::move(wake)),
        monitor_(std::move(monitor)),
        guard_(options_.memory_budget),
        values_(options_.schema_registry),
        use_start_setting_(positions.empty()) {
    state_.problem = kConnecting;
    state_.contested = true;
    for (const auto& [id, position] : positions) MoveTo(id, position);
  }
  ~KafkaFeed() override { Disconnect(); }

  Poll Read(const std::function<bool(PartitionId)>& wanted) override {
    Poll poll;
    const bool unsurveyed = std::chrono::steady_clock::now() > surveyed_ + kLongestUnsurveyed;
    if (consumer_ && (unsurveyed || consumer_->lost_a_partition())) Disconnect();
    if (const auto survey = monitor_->Take(); survey && !state_.halted) Apply(*survey, poll);
    if (!consumer_) return poll;
    while (const clients::KafkaMessage error{rd_kafka_consumer_poll(consumer_->get(), 0)}) {
      spdlog::debug("Kafka: {}", rd_kafka_message_errstr(error.get()));
    }
    for (auto& [id, reader] : readers_) {
      if (reader.queue && wanted(id)) Drain(id, reader, poll);
    }
    if (consumer_) CheckMemory();
    return poll;
  }

  [[nodiscard]] const FeedState& state() const override { return state_; }

  void Announce(const Positions& positions) override {
    if (consumer_ && state_.problem.empty()) monitor_->Announce(positions);
  }

 private:
  void MoveTo(PartitionId id, Position position) {
    readers_[id] = {.position = position};
    state_.partitions[id] = {.next = position.next, .end = position.next};
  }

  void Apply(const Survey& survey, Poll& poll) {
    if (survey.asked < disconnected_) return;
    if (failures_ == 0 || !survey.problem.empty()) state_.problem = survey.problem;
    state_.contested = survey.contested || survey.problem == kConnecting;
    state_.taken = state_.halted = survey.taken;
    if (survey.taken) Disconnect();
    state_.reached = state_.reached || survey.reached;
    if (survey.partitions.empty()) {
      // A Kafka topic that is made later is new as a whole, and one that is gone may come back
      // as another.
      use_start_setting_ = use_start_setting_ && !survey.reached;
      if (survey.reached && consumer_) Disconnect();
      for (const auto& [id, reader] : readers_) state_.partitions[id].at_end = false;
      return;
    }
    surveyed_ = survey.answered;
    // Reading has gone on since this survey, so the next one must settle the positions.
    if (consumer_ && (survey.partitions.size() != assigned_ || survey.leaderless != leaderless_))
      return Disconnect();
    leaderless_ = survey.leaderless;
    state_.failing = failures_ >= kFailuresToGiveNotice || !leaderless_.empty();
    for (auto& [id, partition] : state_.partitions) partition.leaderless = leaderless_.contains(id);
    if (!consumer_) {
      for (const auto& [id, range] : survey.partitions) Locate(id, range, poll);
      use_start_setting_ = false;
      LosePartitions(survey.partitions.size() + leaderless_.size(), poll);
      if (state_.halted) return;
      if (const Status status = Connect(survey); !status.ok()) {
        Disconnect();
        state_.problem = status.error().message;
      }
    }
    for (const auto& [id, range] : survey.partitions) {
      // A partition whose broker has stopped answering fetches must not pass for a quiet one.
      const std::optional<Offset> end = readers_[id].end;
      state_.partitions[id].end = std::max(range.end, end.value_or(range.end));
      state_.partitions[id].at_end = end >= range.end;
      auto& sightings = readers_[id].sightings;
      const bool is_news = sightings.empty() || sightings.back().first < range.end;
      if (is_news && sightings.size() < kMostSightings)
        sightings.emplace_back(range.end, survey.answered);
    }
  }

  // Settles where a partition is to be read from.
  void Locate(PartitionId id, const Survey::Range& range, Poll& poll) {
    const auto known = readers_.find(id);
    if (known != readers_.end()) {
      const Offset next = known->second.position.next;
      const bool changed = known->second.changed || next > range.end;
      if (!changed && std::max(next, known->second.position.empty_until) >= range.begin) return;
      const std::string gap =
          changed ? fmt::format(
                        "the Kafka topic was made anew or cut short: partition {} is not the log "
                        "that was read up to offset {}",
                        id.value, next.value)
                  : fmt::format("partition {}: offsets [{}, {}) expired unread", id.value,
                                next.value, range.begin.value);
      if (!SkipGap(gap)) return;
    }
    const Offset start = use_start_setting_ ? range.start : range.begin;
    MoveTo(id, {.next = start});
    poll.starts[id] = start;
  }

  // The engine keeps a partition that is gone, so it stays, as an empty one.
  void LosePartitions(std::size_t remaining, Poll& poll) {
    while (readers_.size() > remaining) {
      const PartitionId id = readers_.rbegin()->first;
      if (readers_[id].position.next.value > 0) {
        if (!SkipGap(fmt::format("the Kafka topic was made anew: partition {} is gone", id.value)))
          return;
        poll.starts[id] = {};
      }
      state_.partitions[id] = {.at_end = true};
      readers_.erase(id);
    }
  }

  bool SkipGap(const std::string& gap) {
    if (options_.skip_gaps) {
      spdlog::warn("{}; going on from what is there, as on_gap is skip", gap);
    } else if (!std::exchange(state_.halted, true)) {
      state_.problem = gap + "; restart with --on-gap skip to go on from what is there";
    }
    return options_.skip_gaps;
  }

  Status Connect(const Survey& survey) {
    assigned_ = survey.partitions.size();
    ASSIGN_OR_RETURN(
        consumer_, clients::KafkaClient::Create(
                       RD_KAFKA_CONSUMER, options_.connection,
                       clients::ReaderProperties(options_.group, options_.queue_bytes, assigned_)));
    rd_kafka_poll_set_consumer(consumer_->get());
    const clients::PartitionList list(rd_kafka_topic_partition_list_new(0));
    for (auto& [id, reader] : readers_) {
      if (leaderless_.contains(id)) continue;
      const Offset begin = survey.partitions.at(id).begin;
      reader.verifying = reader.position.last_hash != 0 && reader.position.next > begin;
      rd_kafka_topic_partition_list_add(list.get(), options_.kafka_topic.c_str(), id.value)
          ->offset = std::max(begin.value, reader.position.next.value - (reader.verifying ? 1 : 0));
      reader.queue.reset(
          rd_kafka_queue_get_partition(consumer_->get(), options_.kafka_topic.c_str(), id.value));
      if (!reader.queue)
        return Error{Code::kUnavailable, "cannot open a partition of the Kafka topic"};
      rd_kafka_queue_forward(reader.queue.get(), nullptr);
      rd_kafka_queue_cb_event_enable(
          reader.queue.get(),
          [](rd_kafka_t*, void* self) { static_cast<KafkaFeed*>(self)->wake_(); }, this);
    }
    const auto error = rd_kafka_assign(consumer_->get(), list.get());
    if (error == RD_KAFKA_RESP_ERR_NO_ERROR) return {};
    return Error{Code::kUnavailable, fmt::format("Kafka: {}", rd_kafka_err2str(error))};
  }

  void Disconnect() {
    if (consumer_) rd_kafka_assign(consumer_->get(), nullptr);
    for (auto& [id, reader] : readers_) {
      if (const clients::KafkaQueue queue = std::move(reader.queue)) {
        rd_kafka_queue_cb_event_enable(queue.get(), nullptr, nullptr);
        // Before librdkafka 2.6.1, what is left in the queue of a partition that has been deleted
        // keeps that partition alive, and destroying the consumer then never ends.
        while (clients::KafkaMessage(rd_kafka_consume_queue(queue.get(), 0))) {
        }
      }
      reader.end.reset();
      state_.partitions[id].at_end = false;
    }
    consumer_.reset();
    disconnected_ = std::chrono::steady_clock::now();
  }

  void CheckMemory() {
    FetchGuard::Queues queues{.partitions = assigned_};
    for (const auto& [id, reader] : readers_) {
      const std::size_t messages = reader.queue ? rd_kafka_queue_length(reader.queue.get()) : 0;
      queues.messages += messages;
      queues.filled += messages > 0 ? 1 : 0;
    }
    if (!guard_.AreLarge(queues)) return;
    const auto needed = guard_.BudgetNeeded(queues, clients::ResidentBytes());
    if (!needed) return;
    Disconnect();
    state_.halted = true;
    state_.problem = fmt::format(
        "reading {} partitions whose producers write such large batches needs a memory_budget of "
        "{}MiB; stop it with SIGTERM and start it with that, and nothing is lost",
        assigned_, *needed >> 20U);
  }

  // No slice seals before every partition has given a batch, so all those must fit at once.
  [[nodiscard]] bool IsFull(const RawBatch& batch) const {
    constexpr std::size_t kUsualRecordBytes = 512;
    const std::size_t share = std::max<std::size_t>(options_.queue_bytes / 2 / assigned_, 32 << 10);
    return batch.full() ||
           std::max(batch.bytes.size(), batch.records.size() * kUsualRecordBytes) >= share;
  }

  void Drain(PartitionId id, Reader& reader, Poll& poll) {
    RawBatch batch{.partition = id};
    bool sound = true;
    while (sound && !IsFull(batch)) {
      const clients::KafkaMessage message(rd_kafka_consume_queue(reader.queue.get(), 0));
      if (!message) break;
      sound = Take(*message, reader, batch);
    }
    if (!batch.records.empty()) {
      guard_.Saw(batch);
      const RawRecord& last = batch.records.back();
      reader.position.last_hash = Hash(batch.BytesOf(last));
      while (!reader.sightings.empty() && reader.sightings.front().first <= last.offset) {
        reader.sightings.pop_front();
      }
      const SteadyTime since = reader.sightings.empty() ? std::chrono::steady_clock::now()
                                                        : reader.sightings.front().second;
      poll.deliveries.push_back({std::move(batch), since});
    }
    if (!sound) Disconnect();
  }

  bool Fail(PartitionId id, std::string_view cause) {
    failed_ = id;
    state_.failing = ++failures_ >= kFailuresToGiveNotice;
    state_.problem = fmt::format("partition {}: {}", id.value, cause);
    return false;
  }

  // False if the consumer can no longer be trusted.
  bool Take(const rd_kafka_message_t& message, Reader& reader, RawBatch& batch) {
    PartitionState& state = state_.partitions[batch.partition];
    const bool is_end = message.err == RD_KAFKA_RESP_ERR__PARTITION_EOF;
    if (message.err != RD_KAFKA_RESP_ERR_NO_ERROR && !is_end)
      return Fail(batch.partition, rd_kafka_message_errstr(&message));
    const Result<std::string_view> record = is_end ? std::string_view() : values_.RecordOf(message);
    if (!record.ok()) return Fail(batch.partition, record.error().message);
    const bool is_progress = is_end || message.offset >= reader.position.next.value;
    if (failures_ > 0 && failed_ == batch.partition && is_progress) {
      failures_ = 0;
      state_.failing = !leaderless_.empty();
    }
    reader.end = is_end ? std::optional(Offset{message.offset}) : std::nullopt;
    if (is_end) {
      reader.position.empty_until = state.end = *reader.end;
      state.at_end = true;
      return true;
    }
    // A compacted log may lack the record before, and then there is nothing to compare.
    if (std::exchange(reader.verifying, false) &&
        message.offset == reader.position.next.value - 1) {
      // It may have been read before schema_registry was set.
      reader.changed = Hash(record.value()) != reader.position.last_hash &&
                       Hash(KafkaValues::RawValueOf(message)) != reader.position.last_hash;
      return !reader.changed;
    }
    if (message.offset < reader.position.next.value) return true;
    const std::int64_t logged = rd_kafka_message_timestamp(&message, nullptr);
    batch.Append({message.offset}, logged > 0 ? FromEpochMillis(logged) : std::nullopt,
                 record.value());
    reader.position.next = {message.offset + 1};
    state = {.next = reader.position.next, .end = std::max(state.end, reader.position.next)};
    return true;
  }

  KafkaOptions options_;
  Wake wake_;
  std::unique_ptr<PartitionMonitor> monitor_;
  FetchGuard guard_;
  KafkaValues values_;
  std::unique_ptr<clients::KafkaClient> consumer_;
  std::map<PartitionId, Reader> readers_;
  FeedState state_;
  std::size_t assigned_ = 0;
  std::set<PartitionId> leaderless_;
  bool use_start_setting_;
  int failures_ = 0;  // In a row, the last of them in this partition.
  PartitionId failed_;
  SteadyTime surveyed_;      // When the partitions were last seen.
  SteadyTime disconnected_;  // Surveys from before this may not show what caused it.
};

}  // namespace

Result<std::unique_ptr<Feed>> OpenKafkaFeed(const KafkaOptions& options, const Positions& positions,
                                            Feed::Wake wake) {
  ASSIGN_OR_RETURN(auto monitor, PartitionMonitor::Create(options, wake));
  return std::make_unique<KafkaFeed>(options, positions, std::move(wake), std::move(monitor));
}

}  // namespace groundswell::feed
