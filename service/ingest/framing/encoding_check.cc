#include "ingest/framing/encoding_check.h"

#include <fmt/core.h>
#include <simdjson.h>

#include "text/characters.h"

namespace groundswell::ingest {
namespace {

constexpr std::int64_t kEnoughToBeSure = 100;

}  // namespace

void EncodingCheck::Add(std::int64_t number, const RawContent& record) {
  if (valid_ >= kEnoughToBeSure && valid_ > invalid_) return;
  bool is_ascii = true;
  bool is_valid = true;
  const auto look = [&](std::string_view bytes) {
    if (text::IsAllAscii(bytes)) return;
    is_ascii = false;
    is_valid = is_valid && simdjson::validate_utf8(bytes);
  };
  if (const auto* const parsed = std::get_if<Parsed>(&record)) {
    for (const auto field : kPostStrings) look(parsed->post.*field);
  } else {
    look(std::get<std::string_view>(record));
  }
  valid_ += !is_ascii && is_valid ? 1 : 0;
  if (!is_valid && invalid_++ == 0) first_invalid_ = number;
}

Status EncodingCheck::Check(bool at_end) const {
  if (invalid_ <= valid_ || invalid_ < (at_end ? fewest_ : kEnoughToBeSure)) return {};
  return Error{Code::kInvalidInput,
               fmt::format("it is not in UTF-8, as line {} shows; name its --encoding, such as "
                           "windows-1252 or shift_jis",
                           first_invalid_)};
}

}  // namespace groundswell::ingest
