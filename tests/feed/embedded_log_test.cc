#include <set>

#include "feed/embedded_log.h"

#include <gmock/gmock.h>

#include "store/store.h"
#include "support/invented_log.h"
#include "support/temporary_directory.h"

namespace groundswell::feed {
namespace {

using namespace testing_support;

class EmbeddedLogTest : public testing::Test {
 protected:
  void Send(const Lines& lines) {
    RawBatch raw;
    for (const std::string& line : lines) raw.Append({}, std::nullopt, line);
    const RecordBatch batch = ingest::Decode(std::move(raw), {}, ingest::Stage::kChecked);
    ASSERT_TRUE(log_->Append({codec::PackForLog(batch)}, kStart).ok());
  }
  RecordBatch Read() {
    return ingest::Decode(log_->Read([](PartitionId) { return true; }).deliveries.at(0).batch);
  }

  TemporaryDirectory directory_;
  std::unique_ptr<store::Store> store_ =
      store::Store::Open(directory_.path(), "a feed", 16 << 20).value();
  std::unique_ptr<EmbeddedLog> log_ = EmbeddedLog::Open(store_->database(), {}, [] {}).value();
};

TEST_F(EmbeddedLogTest, GivesWhatDecodingTheBytesWouldGive) {
  const Lines lines = {PostLine("1", kStart, "RT @ann: smoke", "bo"),
                       R"({"text":"no id","time":"2024-03-04T00:00:00Z"})",
                       R"({"text":"no id and no time"})",
                       R"({"delete":"1"})",
                       R"({"takedown":"bo"})",
                       "",
                       "{not json"};
  Send(lines);
  const RecordBatch read = Read();
  const auto expected = BatchOf(lines, {}, {}, kStart);
  ASSERT_EQ(read.records.size(), lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    EXPECT_TRUE(read.records[i].parsed() == expected->records[i].parsed()) << lines[i];
    EXPECT_EQ(read.records[i].author, expected->records[i].author) << lines[i];
    EXPECT_TRUE(std::ranges::equal(read.records[i].tokens, expected->records[i].tokens));
  }
}

TEST_F(EmbeddedLogTest, PostsWithNoIdAreNoRepeatsOfThoseSentInTheSameMillisecond) {
  Send({R"([{"text":"smoke"},{"text":"smoke"}])"});
  Send({R"({"text":"smoke"})"});
  std::set<PostKey> keys;
  for (const Record& record : Read().records) keys.insert(record.key);
  EXPECT_EQ(keys.size(), 3U);
}

}  // namespace
}  // namespace groundswell::feed
