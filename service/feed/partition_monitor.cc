#include "feed/partition_monitor.h"

#include <fmt/core.h>

#include <span>

namespace groundswell::feed {

using namespace std::chrono_literals;

Result<std::unique_ptr<PartitionMonitor>> PartitionMonitor::Create(const KafkaOptions& options,
                                                                   Feed::Wake wake) {
  ASSIGN_OR_RETURN(auto client,
                   clients::KafkaClient::Create(RD_KAFKA_CONSUMER, options.connection, {}));
  return std::make_unique<PartitionMonitor>(options, std::move(client), std::move(wake));
}

PartitionMonitor::PartitionMonitor(KafkaOptions options,
                                   std::unique_ptr<clients::KafkaClient> client, Feed::Wake wake)
    : options_(std::move(options)),
      client_(std::move(client)),
      lock_(options_),
      wake_(std::move(wake)),
      thread_([this](const std::stop_token& stop) { Run(stop); }) {}

std::optional<Survey> PartitionMonitor::Take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(latest_, std::nullopt);
}

void PartitionMonitor::Announce(const Positions& positions) {
  const std::scoped_lock lock(mutex_);
  announced_ = positions;
}

void PartitionMonitor::CommitAnnounced() {
  const clients::PartitionList list(rd_kafka_topic_partition_list_new(0));
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& [id, position] : std::exchange(announced_, {})) {
      rd_kafka_topic_partition_list_add(list.get(), options_.kafka_topic.c_str(), id.value)
          ->offset = position.next.value;
    }
  }
  if (list->cnt == 0) return;
  const clients::Owned<rd_kafka_AlterConsumerGroupOffsets_t,
                       rd_kafka_AlterConsumerGroupOffsets_destroy>
      change(rd_kafka_AlterConsumerGroupOffsets_new(options_.group.c_str(), list.get()));
  // Nothing depends on the answer.
  client_->Administer(RD_KAFKA_ADMIN_OP_ALTERCONSUMERGROUPOFFSETS,
                      [&change](rd_kafka_t* handle, auto* limits, auto* answers) {
                        auto* only = change.get();
                        rd_kafka_AlterConsumerGroupOffsets(handle, &only, 1, limits, answers);
                      });
}

void PartitionMonitor::Run(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    Survey survey{.asked = std::chrono::steady_clock::now()};
    lock_.Serve();
    Ask(survey);
    if (std::exchange(lost_leaders_, false)) RenewClient();
    survey.answered = std::chrono::steady_clock::now();
    rd_kafka_poll(client_->get(), 0);  // Its queue of errors would otherwise grow.
    const auto pause = survey.partitions.empty() ? 200ms : survey.contested ? 500ms : 2000ms;
    std::unique_lock lock(mutex_);
    latest_ = std::move(survey);
    wake_();
    stopped_.wait_for(lock, stop, pause, [] { return false; });
    lock.unlock();
    CommitAnnounced();
  }
}

// A handle of librdkafka 2.8 never again finds the leaders of a Kafka topic that was made anew.
void PartitionMonitor::RenewClient() {
  const auto now = std::chrono::steady_clock::now();
  if (now < renewed_ + 10s) return;
  renewed_ = now;
  auto client = clients::KafkaClient::Create(RD_KAFKA_CONSUMER, options_.connection, {});
  if (client.ok()) client_ = std::move(client).value();
}

bool PartitionMonitor::HoldLock(Survey& survey) {
  const Result<bool> held = lock_.Hold(*client_);
  survey.contested = lock_.IsContested();
  if (held.ok() && held.value()) return true;
  survey.taken = !held.ok() && held.error().code == Code::kConflict;
  survey.problem = held.ok() ? std::string(kConnecting) : held.error().message;
  return false;
}

void PartitionMonitor::Ask(Survey& survey) {
  const clients::Owned<rd_kafka_topic_t, rd_kafka_topic_destroy> topic(
      rd_kafka_topic_new(client_->get(), options_.kafka_topic.c_str(), nullptr));
  const rd_kafka_metadata_t* answer = nullptr;
  auto error = topic ? rd_kafka_metadata(client_->get(), 0, topic.get(), &answer,
                                         clients::kKafkaTimeoutMillis)
                     : rd_kafka_last_error();
  if (error != RD_KAFKA_RESP_ERR_NO_ERROR) {
    survey.problem = fmt::format("cannot reach Kafka: {}", client_->Explain(error));
    return;
  }
  const clients::Owned<const rd_kafka_metadata_t, rd_kafka_metadata_destroy> metadata(answer);
  error =
      metadata->topic_cnt == 1 ? metadata->topics->err : RD_KAFKA_RESP_ERR_UNKNOWN_TOPIC_OR_PART;
  if (error != RD_KAFKA_RESP_ERR_NO_ERROR) {
    survey.reached = error == RD_KAFKA_RESP_ERR_UNKNOWN_TOPIC_OR_PART;
    survey.problem =
        survey.reached
            ? fmt::format("waiting for the Kafka topic {}, which does not exist",
                          options_.kafka_topic)
            : fmt::format("Kafka topic {}: {}", options_.kafka_topic, rd_kafka_err2str(error));
    return;
  }

  if (!HoldLock(survey)) return;

  // The end is asked for last, so that it is never before the other two.
  using From = KafkaStart::From;
  std::vector<PartitionId> led;
  std::set<PartitionId> leaderless;
  for (const auto& each :
       std::span(metadata->topics->partitions, metadata->topics->partition_cnt)) {
    if (each.leader < 0) leaderless.insert({each.id});
    if (each.leader >= 0) led.push_back({each.id});
  }
  if (led.empty()) {
    survey.problem = fmt::format("Kafka topic {}: no partition has a leader", options_.kafka_topic);
    return;
  }
  const auto begins = OffsetsAt(led, RD_KAFKA_OFFSET_BEGINNING);
  const auto starts =
      options_.start.from == From::kTime ? OffsetsAt(led, ToMillis(options_.start.time)) : begins;
  const auto ends = OffsetsAt(led, RD_KAFKA_OFFSET_END);
  for (const auto* offsets : {&begins, &starts, &ends}) {
    if (offsets->ok()) continue;
    lost_leaders_ = true;
    survey.problem =
        fmt::format("Kafka topic {}: {}", options_.kafka_topic, offsets->error().message);
    return;
  }
  survey.reached = true;
  survey.leaderless = std::move(leaderless);
  if (!survey.leaderless.empty()) {
    survey.problem =
        fmt::format("{} of {} partitions have no leader, the first being {}; the others are read",
                    survey.leaderless.size(), metadata->topics->partition_cnt,
                    survey.leaderless.begin()->value);
  }
  for (const auto& [id, end] : ends.value()) {
    const Offset start = starts.value().at(id);  // Negative if no record is that new.
    const bool from_end = options_.start.from == From::kLatest || start.value < 0;
    survey.partitions[id] = {
        .begin = begins.value().at(id), .end = end, .start = from_end ? end : start};
  }
}

// The protocol takes its two logical offsets in place of a time.
Result<std::map<PartitionId, Offset>> PartitionMonitor::OffsetsAt(
    const std::vector<PartitionId>& partitions, std::int64_t time) const {
  const clients::PartitionList list(rd_kafka_topic_partition_list_new(0));
  for (const PartitionId id : partitions) {
    rd_kafka_topic_partition_list_add(list.get(), options_.kafka_topic.c_str(), id.value)->offset =
        time;
  }
  auto error = rd_kafka_offsets_for_times(client_->get(), list.get(), clients::kKafkaTimeoutMillis);
  std::map<PartitionId, Offset> offsets;
  for (const rd_kafka_topic_partition_t& item : clients::ItemsOf(list)) {
    if (item.err != RD_KAFKA_RESP_ERR_NO_ERROR) error = item.err;
    if (time < 0 && item.offset < 0) error = RD_KAFKA_RESP_ERR_LEADER_NOT_AVAILABLE;
    offsets[{item.partition}] = {item.offset};
  }
  if (error == RD_KAFKA_RESP_ERR_NO_ERROR) return offsets;
  return Error{Code::kUnavailable, client_->Explain(error)};
}

}  // namespace groundswell::feed
