#pragma once
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/record.h"
#include "core/result.h"
#include "feed/byte_reader.h"

namespace groundswell::feed {

struct InputFile {
  std::filesystem::path path;
  std::string name;  // As the user gave it.
};

// Reads files one after another, as partition 0 with a record for each line that is not blank.
class FileFeed {
 public:
  explicit FileFeed(std::vector<InputFile> files);

  // Nothing after the last record. An error names the file.
  Result<std::optional<RawBatch>> Next();

  // From 0 to 1.
  [[nodiscard]] double progress() const;
  // Where a record came from: "posts.jsonl line 12".
  [[nodiscard]] std::string Describe(Offset offset) const;

 private:
  Status Fill(RawBatch& batch);
  void EndLine(std::string_view line, RawBatch& batch);

  std::vector<InputFile> files_;
  std::size_t file_ = 0;
  std::optional<ByteReader> reader_;
  std::string_view unread_;
  std::string partial_;  // The start of a line that the last block cut.
  std::int64_t line_ = 0;
  std::uint64_t total_bytes_ = 0;
  std::uint64_t finished_bytes_ = 0;
};

}  // namespace groundswell::feed
