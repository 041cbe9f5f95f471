#include "clients/kafka_client.h"

#include <gtest/gtest.h>

#include <array>

namespace groundswell::clients {
namespace {

// With no brokers, a client connects to nothing.
std::string ValueOf(const char* name, const KafkaClient::Properties& ours,
                    const KafkaClient::Properties& users) {
  const auto client = KafkaClient::Create(RD_KAFKA_CONSUMER, {.properties = users}, ours).value();
  std::array<char, 64> value{};
  std::size_t size = value.size();
  rd_kafka_conf_get(rd_kafka_conf(client->get()), name, value.data(), &size);
  return value.data();
}

std::string FetchBytes(const KafkaClient::Properties& ours,
                       const KafkaClient::Properties& users = {}) {
  return ValueOf("fetch.message.max.bytes", ours, users);
}

TEST(KafkaClient, TheUsersDebugContextsAddToTheReadersOwn) {
  EXPECT_EQ(ValueOf("debug", ReaderProperties("readers", 64 << 20, 1), {{"debug", "queue"}}),
            "topic,queue");
}

TEST(KafkaClient, FetchesShrinkWithEachPartitionsShareOfTheMemory) {
  EXPECT_EQ(FetchBytes(ReaderProperties("readers", 32 << 20, 4)), "1048576");
  EXPECT_EQ(FetchBytes(ReaderProperties("readers", 32 << 20, 128)), "65536");
  EXPECT_EQ(FetchBytes(ReaderProperties("readers", 32 << 20, 5000)), "16384");
}

TEST(KafkaClient, TheUsersPropertyWinsUnderEitherOfItsNames) {
  const std::string name = "fetch.message.max.bytes";
  const std::string alias = "max.partition.fetch.bytes";
  EXPECT_EQ(FetchBytes({{name, "1000"}}, {{alias, "5000"}}), "5000");
  EXPECT_EQ(FetchBytes({{alias, "1000"}}, {{name, "5000"}}), "5000");
}

}  // namespace
}  // namespace groundswell::clients
