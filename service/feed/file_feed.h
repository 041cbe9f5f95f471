#pragma once
#include <cstdint>
#include <deque>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/raw_batch.h"
#include "core/result.h"
#include "feed/byte_reader.h"
#include "ingest/framing/splitter.h"

namespace groundswell::feed {

struct InputFile {
  std::filesystem::path path;  // "-" is standard input.
  std::string name;            // As the user gave it.

  static InputFile Named(const std::string& name) {
    return {name, name == "-" ? "standard input" : name};
  }
};

// Reads files one after another, as partition 0, each in its own layout. Where a file breaks off,
// all before is kept and one rejected record stands for the rest.
class FileFeed {
 public:
  struct Damage {
    std::string file;
    std::string cause;
  };

  FileFeed(std::vector<InputFile> files, ingest::Options options,
           std::size_t memory_budget = std::numeric_limits<std::size_t>::max());
  FileFeed(const FileFeed&) = delete;
  FileFeed& operator=(const FileFeed&) = delete;

  // A full batch, but for the last; then nothing. An error names the file.
  Result<std::optional<RawBatch>> Next();
  // For a live pipe: the records that have come, waiting at most `patience`. There may be none.
  Result<std::optional<RawBatch>> Poll(Duration patience);

  // From 0 to 1.
  [[nodiscard]] double progress() const;
  // Where a record came from: "posts.jsonl line 12", or "posts.json item 3".
  [[nodiscard]] std::string Describe(Offset offset) const;
  // The files so far that broke off.
  [[nodiscard]] std::span<const Damage> damage() const { return damage_; }

 private:
  [[nodiscard]] bool done() const { return file_ == files_.size(); }
  // Reads one block, if it comes within `patience`.
  Status Advance(std::optional<Duration> patience);
  Status ReadBlock(std::optional<Duration> patience);
  void BeginPart();
  // `damage` is why it broke off, if it did.
  Status EndPart(const std::string& damage);
  std::optional<RawBatch> TakeBatch();

  std::vector<InputFile> files_;
  ingest::Options options_;
  std::size_t memory_budget_;
  std::size_t file_ = 0;
  std::unique_ptr<ByteReader> reader_;
  std::optional<ingest::Splitter> splitter_;
  std::deque<RawBatch> batches_;
  // A file, or one in an archive.
  struct Part {
    std::string name;
    std::string_view unit;  // Once it is finished.
  };
  std::vector<Part> parts_;
  std::vector<Damage> damage_;
  std::uint64_t total_bytes_ = 0;
  std::uint64_t finished_bytes_ = 0;
};

}  // namespace groundswell::feed
