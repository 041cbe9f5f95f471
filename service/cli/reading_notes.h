#pragma once
#include <span>
#include <string>
#include <vector>

#include "core/record.h"
#include "core/result.h"
#include "core/snapshot.h"
#include "feed/file_feed.h"

namespace groundswell::cli {

// What the user should know of how files were read, besides the counts.
class ReadingNotes {
 public:
  explicit ReadingNotes(const feed::FileFeed& feed) : feed_(feed) {}

  void Add(const RecordBatch& batch);
  // The first few rejections, each with its file, line and reason; the files that broke off; and
  // a hint if no post has a time, or none an author.
  [[nodiscard]] std::vector<std::string> Lines() const;

 private:
  const feed::FileFeed& feed_;
  std::vector<std::string> rejections_;
  bool saw_post_ = false;
  bool saw_time_ = false;
  bool saw_author_ = false;
};

// Fails, with the counts and the notes, unless a post was accepted.
Status CheckUsable(const Counts& counts, std::span<const std::string> notes);

}  // namespace groundswell::cli
