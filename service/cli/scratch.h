#pragma once
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/result.h"
#include "feed/file_feed.h"

namespace groundswell::cli {

// A private temporary directory, made at first use and removed with this object.
class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  // A path in it that has not been given out before.
  Result<std::filesystem::path> NewPath();

  // Files that can be read more than once: standard input ("-") and pipes are copied here.
  Result<std::vector<feed::InputFile>> Rereadable(std::span<const std::string> names);

 private:
  std::filesystem::path directory_;
  std::size_t paths_ = 0;
};

}  // namespace groundswell::cli
