#include "feed/cursor_file.h"

#include <absl/strings/str_join.h>
#include <fmt/core.h>

#include <fstream>

namespace groundswell::feed {

Result<std::vector<std::string>> CursorFile::Load() {
  std::ifstream file(path_);
  for (std::string word; file >> word;) saved_.push_back(word);
  const bool writable = std::ofstream(Draft()).good();
  std::error_code ignored;
  std::filesystem::remove(Draft(), ignored);
  if (!writable) return Failure("it cannot be written");
  return saved_;
}

Status CursorFile::Save(const std::vector<std::string>& words) {
  if (words == saved_) return {};
  saved_ = words;
  std::error_code error;
  const bool written = (std::ofstream(Draft()) << absl::StrJoin(words, " ") << '\n'
                                               << std::flush)
                           .good();
  if (written) std::filesystem::rename(Draft(), path_, error);
  return written && !error ? Status() : Failure("it cannot be written");
}

Error CursorFile::Failure(std::string_view cause) const {
  return {Code::kInvalidInput, fmt::format("--cursor-file {}: {}", path_.string(), cause)};
}

}  // namespace groundswell::feed
