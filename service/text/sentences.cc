#include "text/sentences.h"

#include <unicode/brkiter.h>
#include <unicode/utext.h>

#include <memory>

#include "core/check.h"

namespace groundswell::text {

std::vector<std::string_view> Sentences(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  // The keyword keeps "Mr." and its like from ending a sentence.
  thread_local const std::unique_ptr<icu::BreakIterator> breaker(
      icu::BreakIterator::createSentenceInstance(icu::Locale("en@ss=standard"), status));
  const icu::LocalUTextPointer source(
      utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
  CHECK(U_SUCCESS(status));
  breaker->setText(source.getAlias(), status);
  std::vector<std::string_view> sentences;
  for (std::int32_t from = breaker->first(), to = breaker->next(); to != icu::BreakIterator::DONE;
       from = to, to = breaker->next()) {
    std::string_view sentence = text.substr(from, to - from);
    sentence = sentence.substr(0, sentence.find_last_not_of(" \t\r\n") + 1);
    if (!sentence.empty()) sentences.push_back(sentence);
  }
  return sentences;
}

}  // namespace groundswell::text
