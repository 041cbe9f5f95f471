// Checkpoints that an earlier version wrote must go on loading.

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "topics/feed.h"
#include "topics/rig.h"

namespace groundswell::topics {
namespace {

class StoredCheckpoint : public testing::TestWithParam<std::string> {};

TEST_P(StoredCheckpoint, LoadsAndGoesOnLearning) {
  Rig rig(GetParam(), {.topics = 4, .memory_bytes = 640U << 10, .vocabulary = 4096});
  Writer writer(1);
  rig.Feed(writer.Mix(100, 100, 1, 1));
  rig.Feed(writer.Mix(40, 100, 1));  // The vocabulary is now as it was when the file was written.

  const std::string name = "/" + GetParam() + "-1.pb";
  const std::ifstream file(CHECKPOINTS_DIR + name, std::ios::binary);
  if (!file) {
    std::ofstream(testing::TempDir() + name, std::ios::binary) << rig.model().Save();
    FAIL() << "Copy " << testing::TempDir() << name << " to " << CHECKPOINTS_DIR;
  }
  std::ostringstream bytes;
  bytes << file.rdbuf();
  ASSERT_TRUE(rig.Load(bytes.str()).ok());

  const Topic stored = rig.TopicOf(0).value();
  EXPECT_GE(stored.posts, 30U);
  EXPECT_GE(stored.examples.at(0).value, 100U);
  rig.Feed({{writer.Story(0)}});
  EXPECT_EQ(rig.outcome().assignments.back(), stored.id);
  EXPECT_EQ(rig.TopicOf(0).value().posts, stored.posts + 1);
}

INSTANTIATE_TEST_SUITE_P(All, StoredCheckpoint, testing::ValuesIn(ModelsExcept({})), ModelName);

}  // namespace
}  // namespace groundswell::topics
