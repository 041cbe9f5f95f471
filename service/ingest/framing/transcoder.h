#pragma once
#include <array>
#include <memory>
#include <string>
#include <string_view>

#include "core/result.h"

struct UConverter;

namespace groundswell::ingest {

// Turns a stream in a named encoding into UTF-8. What that encoding does not allow becomes U+FFFD.
class Transcoder {
 public:
  // Takes any name that ICU knows, such as utf-16, windows-1252 or shift_jis.
  static Result<std::unique_ptr<Transcoder>> Create(const std::string& encoding);
  // The encoding that a byte order mark at the start of `bytes` names, or nothing.
  static std::string NamedByMark(std::string_view bytes);
  Transcoder(UConverter* from, UConverter* to);
  Transcoder(const Transcoder&) = delete;
  Transcoder& operator=(const Transcoder&) = delete;

  // A character may be divided between two calls.
  std::string Convert(std::string_view bytes);

 private:
  std::unique_ptr<UConverter, void (*)(UConverter*)> from_;
  std::unique_ptr<UConverter, void (*)(UConverter*)> to_;
  std::array<char16_t, 1024> pivot_{};
  char16_t* pivot_read_ = pivot_.data();
  char16_t* pivot_written_ = pivot_.data();
};

}  // namespace groundswell::ingest
