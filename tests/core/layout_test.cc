// With one include root, linking alone would not stop a stray header.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace groundswell {
namespace {

namespace fs = std::filesystem;

struct Line {
  std::string folder;
  fs::path file;
  std::string text;
  std::string included;  // The header of ours that it includes, if any.
};

std::vector<Line> AllLines() {
  std::vector<Line> lines;
  for (const auto& entry : fs::recursive_directory_iterator(SERVICE_DIR)) {
    const fs::path file = entry.path().lexically_relative(SERVICE_DIR);
    if (file.extension() != ".h" && file.extension() != ".cc") continue;
    std::ifstream source(entry.path());
    for (std::string text; std::getline(source, text);) {
      const bool includes = text.starts_with("#include \"") && !text.ends_with(".pb.h\"");
      lines.push_back(
          {*file.begin(), file, text, includes ? text.substr(10, text.find('"', 10) - 10) : ""});
    }
  }
  EXPECT_GT(lines.size(), 10'000U);
  return lines;
}

TEST(Layout, PureFoldersUseNoAdapterThreadOrClock) {
  const std::set<std::string> pure = {"core",   "text",   "ingest", "codec",
                                      "topics", "detect", "eval",   "engine"};
  for (const Line& line : AllLines()) {
    if (!pure.contains(line.folder)) continue;
    for (const char* banned :
         {"<rocksdb/", "<librdkafka/", "<boost/beast", "<boost/asio", "<thread>", "<mutex>",
          "<future>", "<spdlog/", "_clock::now", "absl::Now", "random_device", "std::hash"}) {
      EXPECT_EQ(line.text.find(banned), std::string::npos) << line.file << ": " << line.text;
    }
  }
}

TEST(Layout, EachFolderUsesOnlyThoseItMay) {
  const std::map<std::string, std::set<std::string>> uses = {
      {"core", {}},
      {"text", {}},
      {"ingest", {"text"}},
      {"codec", {"text"}},
      {"topics", {"text"}},
      {"detect", {"text", "codec"}},
      {"eval", {}},
      {"engine", {"text", "ingest", "codec", "topics", "detect"}},
      {"clients", {"text"}},
      {"store", {"text", "ingest", "codec"}},
      {"feed", {"text", "ingest", "codec", "clients", "store"}},
      {"notify", {"text", "codec", "clients", "store"}},
      {"api", {"text", "ingest", "codec", "engine", "clients", "store"}},
      {"config", {"ingest", "engine", "feed", "notify", "api"}},
      {"runtime",
       {"text", "ingest", "codec", "engine", "clients", "store", "feed", "notify", "api",
        "config"}},
      {"cli",
       {"text", "ingest", "codec", "eval", "engine", "clients", "store", "feed", "api", "config",
        "runtime"}}};
  for (const Line& line : AllLines()) {
    const std::string used = line.included.substr(0, line.included.find('/'));
    if (used.empty() || used == "core" || used == line.folder) continue;
    EXPECT_TRUE(uses.at(line.folder).contains(used)) << line.file << ": " << line.text;
  }
}

TEST(Layout, TheEnginesPartsAreItsOwn) {
  const std::set<std::string> open = {
      "engine/catalogue.h", "engine/engine.h",      "engine/options.h", "engine/progress.h",
      "engine/question.h",  "engine/rule_checks.h", "engine/rule_set.h"};
  for (const Line& line : AllLines()) {
    if (line.folder == "engine" || !line.included.starts_with("engine/")) continue;
    EXPECT_TRUE(open.contains(line.included)) << line.file << ": " << line.text;
  }
}

TEST(Layout, RoutesAndReceiversCannotReachWhatIsNotRedacted) {
  for (const Line& line : AllLines()) {
    if (line.folder != "api" && line.folder != "notify") continue;
    const bool is_safe = line.included == "store/archive.h" || line.included == "store/cursors.h";
    EXPECT_TRUE(is_safe ||
                (!line.included.starts_with("store/") && line.included != "engine/engine.h"))
        << line.file << ": " << line.text;
  }
}

}  // namespace
}  // namespace groundswell
