#include "ingest/framing/transcoder.h"

#include <unicode/ucnv.h>

namespace groundswell::ingest {

Result<std::unique_ptr<Transcoder>> Transcoder::Create(const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  UConverter* const from = ucnv_open(encoding.c_str(), &status);
  auto transcoder = std::make_unique<Transcoder>(from, ucnv_open("UTF-8", &status));
  if (U_SUCCESS(status)) return transcoder;
  return Error{Code::kInvalidInput, "expected an encoding such as utf-16 or windows-1252"};
}

std::string Transcoder::NamedByMark(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const std::string start(bytes.substr(0, 8));
  const char* const name = ucnv_detectUnicodeSignature(
      start.data(), static_cast<std::int32_t>(start.size()), nullptr, &status);
  return name == nullptr ? "" : name;
}

Transcoder::Transcoder(UConverter* from, UConverter* to)
    : from_(from, ucnv_close), to_(to, ucnv_close) {}

std::string Transcoder::Convert(std::string_view bytes) {
  if (bytes.empty()) return {};
  std::string utf8(4 * bytes.size() + 64, '\0');
  char* target = utf8.data();
  const char* source = bytes.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_convertEx(to_.get(), from_.get(), &target, target + utf8.size(), &source,
                 source + bytes.size(), pivot_.data(), &pivot_read_, &pivot_written_,
                 pivot_.data() + pivot_.size(),
                 /*reset=*/0, /*flush=*/0, &status);
  utf8.resize(target - utf8.data());
  return utf8;
}

}  // namespace groundswell::ingest
