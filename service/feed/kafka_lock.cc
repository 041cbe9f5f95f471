#include "feed/kafka_lock.h"

#include <fmt/core.h>

namespace groundswell::feed {
namespace {

using namespace std::chrono_literals;

constexpr auto kSession = 10s;
// A dead member's session starts anew when a rebalance that it had asked for ends, and that
// rebalance may itself have waited for dead members.
constexpr auto kLongestAfterlife = 4 * kSession;

std::int64_t MicrosSinceEpoch() {
  return std::chrono::system_clock::now().time_since_epoch() / 1us;
}

}  // namespace

KafkaLock::KafkaLock(const KafkaOptions& options)
    : options_(options),
      group_(fmt::format("{}.lock.{}", options.group, options.kafka_topic)),
      id_(fmt::format("{}.{:017}", options.store_id, MicrosSinceEpoch())) {}

// Leaving lets another data directory take over at once. If the brokers are away, it expires.
KafkaLock::~KafkaLock() {
  if (!member_) return;
  const clients::KafkaQueue events(rd_kafka_queue_new(member_->get()));
  const clients::Owned<rd_kafka_error_t, rd_kafka_error_destroy> refusal(
      rd_kafka_consumer_close_queue(member_->get(), events.get()));
  const auto give_up = std::chrono::steady_clock::now() + 1s;
  while (!refusal && rd_kafka_consumer_closed(member_->get()) == 0 &&
         std::chrono::steady_clock::now() < give_up) {
    rd_kafka_queue_poll_callback(events.get(), 20);
  }
}

void KafkaLock::Serve() {
  while (member_ && clients::KafkaMessage(rd_kafka_consumer_poll(member_->get(), 0))) {
  }
}

Result<bool> KafkaLock::Hold(const clients::KafkaClient& asker) {
  const auto members = Members(asker);
  if (!members.ok()) return held_ ? Result<bool>(true) : members.error();
  const auto now = std::chrono::steady_clock::now();
  auto known = std::exchange(rivals_, {});
  // Brokers that have been away start every session anew.
  if (now - std::exchange(looked_, now) > kSession) known.clear();
  for (const std::string& member : members.value()) {
    if (member == id_) {
      member_at_ = now;
    } else {
      rivals_[member] = known.try_emplace(member, now).first->second;
    }
  }
  for (const auto& [rival, since] : rivals_) RETURN_IF_ERROR(CheckRival(rival, now - since));
  // A handle that has dropped out may never find back in.
  if (!member_ || now - member_at_ > 2 * kSession) {
    member_at_ = now;
    RETURN_IF_ERROR(Join());
    return held_;
  }
  held_ = held_ || !members.value().empty();
  return held_;
}

// Two hold it if one was cut off for longer than its session, if both joined in one instant, or if
// they share a volume's id. The lower id stays. The wait lets one that is giving up leave first.
Status KafkaLock::CheckRival(const std::string& rival, SteadyTime::duration seen_for) const {
  const bool same_volume = rival.starts_with(options_.store_id);
  const bool outranked = rival < id_ && seen_for > (same_volume ? kLongestAfterlife : 2 * kSession);
  if (!outranked && (held_ || same_volume)) return {};
  return Error{
      Code::kConflict,
      fmt::format("another instance named {} is reading the Kafka topic {}; {}", options_.group,
                  options_.kafka_topic,
                  same_volume ? "one data_dir is a copy of the other. To run both, make this one "
                                "with backup and restore, and give it its own --name"
                              : fmt::format("stop it, or give this one its own --name. If it has "
                                            "crashed, its lock expires within {} seconds",
                                            kSession.count()))};
}

Status KafkaLock::Join() {
  // These override the user's, since the waits above rest on them.
  clients::KafkaConnection connection = options_.connection;
  connection.properties["client.id"] = id_;
  connection.properties["session.timeout.ms"] = std::to_string(kSession / 1ms);
  connection.properties["heartbeat.interval.ms"] = "3000";
  ASSIGN_OR_RETURN(member_, clients::KafkaClient::Create(
                                RD_KAFKA_CONSUMER, connection,
                                {{"group.id", group_}, {"enable.auto.commit", "false"}}));
  rd_kafka_poll_set_consumer(member_->get());
  const clients::PartitionList topics(rd_kafka_topic_partition_list_new(1));
  rd_kafka_topic_partition_list_add(topics.get(), options_.kafka_topic.c_str(),
                                    RD_KAFKA_PARTITION_UA);
  const auto error = rd_kafka_subscribe(member_->get(), topics.get());
  if (error == RD_KAFKA_RESP_ERR_NO_ERROR) return {};
  member_.reset();
  return Error{Code::kUnavailable,
               fmt::format("cannot join the Kafka group {}: {}", group_, rd_kafka_err2str(error))};
}

Result<std::vector<std::string>> KafkaLock::Members(const clients::KafkaClient& asker) const {
  const auto failure = [this](std::string_view reason) {
    return Error{Code::kUnavailable,
                 fmt::format("cannot ask after the Kafka group {}: {}", group_, reason)};
  };
  const clients::KafkaEvent answer =
      asker.Administer(RD_KAFKA_ADMIN_OP_DESCRIBECONSUMERGROUPS,
                       [this](rd_kafka_t* handle, auto* limits, auto* answers) {
                         const char* name = group_.c_str();
                         rd_kafka_DescribeConsumerGroups(handle, &name, 1, limits, answers);
                       });
  if (rd_kafka_event_error(answer.get()) != RD_KAFKA_RESP_ERR_NO_ERROR)
    return failure(rd_kafka_event_error_string(answer.get()));

  std::size_t count = 0;
  const auto* const* groups = rd_kafka_DescribeConsumerGroups_result_groups(
      rd_kafka_event_DescribeConsumerGroups_result(answer.get()), &count);
  std::vector<std::string> members;
  for (const auto* group : std::span(groups, count)) {
    const rd_kafka_error_t* const error = rd_kafka_ConsumerGroupDescription_error(group);
    if (error != nullptr && rd_kafka_error_code(error) != RD_KAFKA_RESP_ERR_GROUP_ID_NOT_FOUND)
      return failure(rd_kafka_error_string(error));
    for (std::size_t i = 0; i < rd_kafka_ConsumerGroupDescription_member_count(group); ++i) {
      members.emplace_back(
          rd_kafka_MemberDescription_client_id(rd_kafka_ConsumerGroupDescription_member(group, i)));
    }
  }
  return members;
}

}  // namespace groundswell::feed
