#pragma once
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/raw_batch.h"
#include "core/result.h"
#include "ingest/options.h"

namespace groundswell::ingest {

// A Record that owns its strings. A rejection's reason is its text.
struct Seen {
  Fate fate = Fate::kAccepted;
  std::string id;
  std::string text;
  std::string time;  // RFC 3339, or empty.
  std::string author;
  std::string handle;
  std::string lang;
  std::string url;
  std::string label;
  bool repost = false;
  std::string reply_to;
  std::string repost_of;

  friend bool operator==(const Seen&, const Seen&) = default;
  friend void PrintTo(const Seen& seen, std::ostream* out);
};

std::vector<Seen> SeenIn(const RecordBatch& batch);
// Each is one raw record, with offsets from 1.
std::vector<Seen> DecodeAll(const std::vector<std::string>& records, const Options& options = {});
// Requires a record that gives exactly one.
Seen DecodeOne(const std::string& record, const Options& options = {});

struct Split {
  std::vector<Seen> records;
  std::vector<std::int64_t> numbers;
  std::string error;
};

// Splits and decodes a whole input, given to the splitter `block` bytes at a time.
Split SplitAll(std::string_view bytes, const Options& options = {},
               Layout likely = Layout::kUnknown, std::size_t block = 1 << 16);

// Each post's text, and "<fate>" for anything else.
std::vector<std::string> Texts(const std::vector<Seen>& records);

}  // namespace groundswell::ingest
