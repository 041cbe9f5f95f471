#include "text/segmenter.h"

#include <unicode/brkiter.h>
#include <unicode/utext.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "core/check.h"
#include "core/hash.h"
#include "text/characters.h"
#include "text/memo.h"

namespace groundswell::text {
namespace {

// The dictionaries cost more than all else that is done with such a post, and reposts and set
// phrases bring the same runs again and again. So each thread keeps its latest answers, in 2 MiB.
constexpr std::size_t kRemembered = 1 << 16;
constexpr std::size_t kLongestRemembered = 255;

using Ends = std::array<std::uint8_t, 24>;  // Filled up with zeros.

void AskDictionaries(std::string_view run, std::vector<std::uint32_t>& ends) {
  UErrorCode status = U_ZERO_ERROR;
  thread_local const std::unique_ptr<icu::BreakIterator> breaker(
      icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
  UText text = UTEXT_INITIALIZER;
  utext_openUTF8(&text, run.data(), static_cast<std::int64_t>(run.size()), &status);
  CHECK(U_SUCCESS(status));
  breaker->setText(&text, status);
  for (std::int32_t end = breaker->next(); end != icu::BreakIterator::DONE; end = breaker->next()) {
    ends.push_back(end);
  }
  utext_close(&text);
}

}  // namespace

std::span<const std::uint32_t> WordEnds(std::string_view run) {
  thread_local Memo<Ends, kRemembered> memo;
  thread_local std::vector<std::uint32_t> ends;
  if (CharacterAt(run, 0).end == run.size()) return ends = {static_cast<std::uint32_t>(run.size())};
  const std::uint64_t hash = Hash(run);
  ends.clear();
  if (const Ends* known = memo.Find(hash)) {
    ends.assign(known->begin(), std::ranges::find(*known, 0));
    return ends;
  }
  AskDictionaries(run, ends);
  if (Ends kept{}; run.size() <= kLongestRemembered && ends.size() <= kept.size()) {
    std::ranges::copy(ends, kept.begin());
    memo.Keep(hash, kept);
  }
  return ends;
}

}  // namespace groundswell::text
