#pragma once
#include <fmt/core.h>

#include <memory>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "core/record.h"
#include "ingest/decoder.h"

namespace groundswell::testing_support {

inline constexpr Time kStart = std::chrono::sys_days{std::chrono::year{2024} / 3 / 4};

using Lines = std::vector<std::string>;

inline std::string PostLine(std::string_view id, Time time, std::string_view text,
                            std::string_view author = "", std::string_view lang = "en") {
  return fmt::format(R"({{"id":"{}","time":"{}","author":"{}","lang":"{}","text":"{}"}})", id,
                     FormatTime(time), author, lang, text);
}

// Requires at least one line.
inline std::shared_ptr<const RecordBatch> BatchOf(std::span<const std::string> lines,
                                                  PartitionId partition = {}, Offset first = {},
                                                  std::optional<Time> logged = {}) {
  RawBatch raw{.partition = partition};
  for (const std::string& line : lines) raw.Append({first.value++}, logged, line);
  return std::make_shared<const RecordBatch>(ingest::Decode(std::move(raw)));
}

// Small talk in made-up words, with stories planted in it, as native JSON. Post N has the id pN and
// the author uN.
class InventedLog {
 public:
  explicit InventedLog(std::uint64_t seed = 1, Duration gap = Duration(100))
      : random_(seed), gap_(gap) {}

  void Add(std::string text, int filler, std::string_view lang = "en") {
    constexpr std::string_view kLetters = "bdfgklmnprstvz";
    for (; filler > 0; --filler) {
      const std::size_t word = random_() % (random_() % 2000 + 1);
      text += fmt::format(" {}a{}o{}ix", kLetters[word % 14], kLetters[word / 14 % 14],
                          kLetters[word / 196]);
    }
    now += gap_;
    ++count_;
    lines.push_back(
        PostLine(fmt::format("p{}", count_), now, text, fmt::format("u{}", count_), lang));
  }

  void Chatter(int posts) {
    for (; posts > 0; --posts) Add("", 7);
  }

  // Each post has the first word and two of the others. Returns the posts' numbers.
  std::vector<int> Story(const std::vector<std::string>& words, int posts = 30,
                         int chatter_between = 4, std::string_view lang = "en") {
    std::vector<int> numbers;
    for (int i = 0; i < posts; ++i) {
      const auto other = [&](int step) { return words[1 + (i + step) % (words.size() - 1)]; };
      Add(fmt::format("{} {} {}", words[0], other(0), other(1)), 4, lang);
      numbers.push_back(count_);
      Chatter(chatter_between);
    }
    return numbers;
  }

  Lines Take() { return std::exchange(lines, {}); }

  Lines lines;
  Time now = kStart;

 private:
  std::mt19937_64 random_;
  Duration gap_;
  int count_ = 0;
};

inline const std::vector<std::string> explosion = {"explosion", "harbour", "warehouse", "smoke",
                                                   "firefighters"};
inline const std::vector<std::string> blackout = {"blackout", "substation", "outage", "candles",
                                                  "engineers"};

}  // namespace groundswell::testing_support
