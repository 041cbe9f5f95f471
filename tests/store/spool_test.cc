#include "store/spool.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "ingest/batch_builder.h"
#include "ingest/reading.h"
#include "support/temporary_directory.h"

namespace groundswell::store {
namespace {

TEST(Spool, SortsStablyWhateverItsMemory) {
  const testing_support::TemporaryDirectory directory;
  // Untimed posts follow the one before them, and the first two the earliest.
  std::mt19937 random(5);
  ingest::BatchBuilder builder({});
  std::vector<std::pair<std::int64_t, std::string>> expected;
  for (std::int64_t i = 0, millis = -1; i < 5000; ++i) {
    const bool timed = i >= 2 && random() % 4 != 0;
    if (timed) millis = static_cast<std::int64_t>(random() % 300);
    expected.emplace_back(millis,
                          fmt::format("{:04} {}", i, std::string(i % 1000 == 0 ? 20'000 : 1, 'z')));
    builder.AddPost({.text = expected.back().second,
                     .time = timed ? std::optional(FromMillis(millis)) : std::nullopt});
  }
  std::ranges::sort(expected);
  std::rotate(expected.begin(), expected.begin() + 2, expected.begin() + 3);
  const RecordBatch batch = std::move(builder).Finish({});

  for (const std::size_t memory : {8 << 10, 8 << 20}) {
    auto spool = Spool::Create(directory.path() / std::to_string(memory), memory).value();
    ASSERT_TRUE(spool.Add(batch).ok());
    std::size_t next = 0;
    for (auto stored = spool.Take().value(); !stored.empty(); stored = spool.Take().value()) {
      for (const auto& seen : ingest::SeenIn(Spool::Decode(stored)))
        ASSERT_EQ(seen.text, expected.at(next++).second);
    }
    EXPECT_EQ(next, expected.size());
  }
}

}  // namespace
}  // namespace groundswell::store
