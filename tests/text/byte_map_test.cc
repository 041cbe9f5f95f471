#include "text/byte_map.h"

#include <absl/strings/ascii.h>
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <random>
#include <string>

namespace groundswell::text {
namespace {

class ByteMaps : public testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

// `at` is followed by at least two more bytes.
bool IsTricky(const std::string& lower, std::size_t at) {
  const char c = lower[at];
  const char next = lower[at + 1];
  return !absl::ascii_isascii(c) || c == '\'' ||
         (absl::ascii_isalpha(c) && c == next && c == lower[at + 2]) ||
         ((c == '.' || c == ':') && (absl::ascii_isalnum(next) || next == '/'));
}

TEST_P(ByteMaps, AgreeWithALoopOverTheBytes) {
  constexpr std::string_view kCommon = "aAaZz09.:/ ";
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string text(random() % 200, ' ');
    for (char& c : text)
      c = random() % 3 == 0 ? static_cast<char>(random()) : kCommon[random() % kCommon.size()];
    const ByteMap map = MapBytes(text);
    ASSERT_EQ(map.text, text);
    const std::string lower = absl::AsciiStrToLower(text) + std::string(3, '\0');
    for (std::size_t at = 0; at <= text.size(); ++at) {
      const char c = lower[at];
      const bool opens = absl::ascii_isalnum(c) || !absl::ascii_isascii(c) || c == '\0' ||
                         std::string_view("#@$&<").find(c) != std::string_view::npos ||
                         (c == ':' && absl::ascii_isalpha(lower[at + 1]));
      ASSERT_EQ(map.lower[at], c);
      ASSERT_EQ(map.alnum.From(at) % 2 == 1, absl::ascii_isalnum(c));
      ASSERT_EQ(map.visible.From(at) % 2 == 1, absl::ascii_isascii(c) && c > ' ');
      ASSERT_EQ(map.opening.From(at) % 2 == 1, opens);
      ASSERT_EQ(map.tricky.From(at) % 2 == 1, IsTricky(lower, at)) << text << " at " << at;
    }
  }
}

TEST_P(ByteMaps, RunsOfAnyLengthEndWhereTheyShould) {
  for (std::size_t start = 0; start < 9; ++start) {
    for (std::size_t length = 0; length < 200; ++length) {
      const ByteMap map = MapBytes(std::string(start, ' ') + std::string(length, 'x') + " y");
      ASSERT_EQ(map.alnum.EndOfRun(start), start + length);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(All, ByteMaps, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& info) { return hwy::TargetName(info.param); });

}  // namespace
}  // namespace groundswell::text
