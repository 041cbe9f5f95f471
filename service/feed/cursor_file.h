#pragma once
#include <filesystem>
#include <string>
#include <vector>

#include "core/result.h"

namespace groundswell::feed {

// Keeps a place in a live feed, as a few words, and replaces it atomically.
class CursorFile {
 public:
  explicit CursorFile(std::filesystem::path path) : path_(std::move(path)) {}

  // None if there is no file. Fails if it could not be written later.
  Result<std::vector<std::string>> Load();
  // Does nothing if they are those that it has.
  Status Save(const std::vector<std::string>& words);

  [[nodiscard]] Error Failure(std::string_view cause) const;

 private:
  [[nodiscard]] std::string Draft() const { return path_.string() + ".new"; }

  std::filesystem::path path_;
  std::vector<std::string> saved_;
};

}  // namespace groundswell::feed
