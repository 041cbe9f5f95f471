#include "cli/scratch.h"

#include <fmt/core.h>

#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>

namespace groundswell::cli {

namespace fs = std::filesystem;

Scratch::~Scratch() {
  std::error_code ignored;
  if (!directory_.empty()) fs::remove_all(directory_, ignored);
}

Result<fs::path> Scratch::NewPath() {
  if (directory_.empty()) {
    std::error_code error;
    std::string name = fs::temp_directory_path(error) / "groundswell-XXXXXX";
    if (error || mkdtemp(name.data()) == nullptr) {
      return Error{Code::kUnavailable,
                   "cannot make a temporary directory; set TMPDIR to a writable one"};
    }
    directory_ = name;
  }
  return directory_ / std::to_string(++paths_);
}

Result<std::vector<feed::InputFile>> Scratch::Rereadable(std::span<const std::string> names) {
  std::vector<feed::InputFile> files;
  for (const std::string& name : names) {
    std::error_code error;
    if (name != "-" && fs::is_regular_file(name, error)) {
      files.push_back({name, name});
      continue;
    }
    std::ifstream file;
    if (name != "-") file.open(name, std::ios::binary);
    std::istream& source = name == "-" ? std::cin : file;
    if (!source || fs::is_directory(name, error)) {
      return Error{
          Code::kInvalidInput,
          fmt::format("{}: {}", name, source ? "it is a directory" : std::strerror(errno))};
    }
    ASSIGN_OR_RETURN(const fs::path copy, NewPath());
    std::ofstream target(copy, std::ios::binary);
    if (source.peek() != EOF) target << source.rdbuf();
    if (!target.flush()) {
      return Error{Code::kUnavailable, fmt::format("{}: no room for a copy; set TMPDIR", name)};
    }
    files.push_back({copy, feed::InputFile::Named(name).name});
  }
  return files;
}

}  // namespace groundswell::cli
