#include "codec/stored.h"

#include <gtest/gtest.h>

namespace groundswell::codec {
namespace {

TEST(Stored, EachJournalEntryIsReadBackAsWritten) {
  const Watch watch{"w", {{"a"}, {"b"}, {"c"}, {"en"}}, 2, {"desk"}, true};
  const Mute mute{"m", "art", "", true};
  const std::vector<JournalEntry> entries = {
      Watermark{{3}, {40}, kBeforeAllSlices},
      Seek{},
      Seek{{3}, {7}},
      ScheduledEdit{{5}, UpsertWatch{watch}},
      ScheduledEdit{{5}, DeleteWatch{"w"}},
      ScheduledEdit{{-1}, UpsertMute{mute}},
      ScheduledEdit{{5}, DeleteMute{"m"}},
      ScheduledEdit{kBeforeAllSlices, ReplaceRules{{3, {"the"}, {watch}, {mute}}}},
      Erasure{Erasure::Of::kPost, 0},
      Erasure{Erasure::Of::kAuthor, 9}};
  for (const JournalEntry& entry : entries) {
    proto::JournalEntry written;
    Write(entry, written);
    proto::JournalEntry parsed;
    ASSERT_TRUE(Parse(written.SerializeAsString(), parsed));
    EXPECT_TRUE(Read(parsed) == entry) << &entry - entries.data();
  }
}

}  // namespace
}  // namespace groundswell::codec
