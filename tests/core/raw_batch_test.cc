#include "core/raw_batch.h"

#include <gtest/gtest.h>

#include <random>

namespace groundswell {
namespace {

TEST(RawBatch, GivesBackBytesAndFieldsAsTheyCame) {
  std::mt19937 random(1);
  const auto any = [&random] {
    return std::string_view("abcdefghij").substr(random() % 10, random() % 4);
  };
  RawBatch batch;
  std::vector<RawContent> given;
  for (std::int64_t i = 0; i < 1000; ++i) {
    Parsed parsed{static_cast<Fate>(random() % kFateNames.size()), {.repost = i % 3 == 0}, any()};
    if (i % 5 != 0) parsed.post.time = FromMillis(i);
    for (const auto field : kPostStrings) parsed.post.*field = any();
    Append({i}, given.emplace_back(random() % 2 == 0 ? RawContent(parsed) : any()), batch);
  }
  for (std::size_t i = 0; i < given.size(); ++i)
    ASSERT_TRUE(batch.ContentOf(batch.records.at(i)) == given[i]) << i;
}

}  // namespace
}  // namespace groundswell
