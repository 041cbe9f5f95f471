#include "ingest/framing/json_values.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <utility>
#include <vector>
#include "ingest/pages.h"

namespace groundswell::ingest {
namespace {

constexpr std::size_t kPageBytes = RawBatch::kLargestRecord / 16 * 15;

// Of the start of a value, what must come before the next item of its open list: its open
// containers, each object with its members so far but for their lists and objects.
struct Skeleton {
  explicit Skeleton(std::string_view start) {
    std::vector<std::size_t> opened;
    bool in_string = false;
    for (std::size_t at = 0; at < start.size(); ++at) {
      const char c = start[at];
      const bool in_list = !opened.empty() && opening[opened.back()] == '[';
      if (!in_string && (c == '{' || c == '[')) {
        opened.push_back(opening.size());
        opening += c;
      } else if (!in_string && (c == '}' || c == ']') && opened.size() > 1) {
        opening.resize(opened.back());
        opened.pop_back();
        if (opening[opened.back()] == '{') opening += "null";
      } else {
        const std::string_view kept = start.substr(at, in_string && c == '\\' ? 2 : 1);
        if (!in_list) opening += kept;
        at += kept.size() - 1;
        in_string = in_string != (c == '"');
      }
    }
    for (const std::size_t each : opened) closing.insert(0, 1, opening[each] == '{' ? '}' : ']');
  }

  std::string opening;
  std::string closing;
};

// Only finds where values end. Decode checks them.
class JsonValues : public Cutter {
 public:
  using Cutter::Cutter;

  Status Add(std::string_view bytes) override {
    while (!bytes.empty()) {
      if (in_string_ && !escaped_) {
        const auto* const stop =
            std::ranges::find_if(bytes, [](char c) { return c == '"' || c == '\\' || c == '\n'; });
        const std::string_view run(bytes.begin(), stop);
        AppendBounded(value_, run);
        bytes.remove_prefix(run.size());
        if (bytes.empty()) break;
      }
      in_string_ ? TakeInString(bytes.front()) : Take(bytes.front());
      bytes.remove_prefix(1);
    }
    return {};
  }

  Status Finish(std::string_view damage) override {
    if (damage.empty() && in_array_ && value_.empty())
      damage = "the array has no end; is it cut short?";
    if (damage.empty()) {
      EndValue();
    } else {
      Reject(++values_, Fate::kMalformed, damage);
    }
    return {};
  }

 private:
  void TakeInString(char c) {
    // No string holds a line's end, so it was cut. A tab in its place is as invalid.
    Keep(c == '\n' ? '\t' : c);
    if (c == '\n') indent_ = 0;
    in_string_ = c != '\n' && (escaped_ || c != '"');
    escaped_ = in_string_ && !escaped_ && c == '\\';
  }

  void TakeSpace(char c) {
    const bool ends_line = c == '\n' || c == '\r';
    if (ends_line && depth_ == 0) EndValue();
    indent_ = ends_line ? 0 : indent_ + (indent_ == kMidLine ? 0 : 1);
    if (!value_.empty() && value_.back() != ' ') Keep(' ');
  }

  void Take(char c) {
    if (absl::ascii_isspace(c)) return TakeSpace(c);
    const std::size_t indent = std::exchange(indent_, kMidLine);
    if (c == '{' &&
        (depth_ == 0 || (indent != kMidLine && indent <= first_indent_ && !ExpectsValue())))
      EndValue();
    if (depth_ == 0 && (c == ',' || (c == ']' && in_array_) || (c == '[' && !in_array_))) {
      EndValue();
      in_array_ = c == ',' ? in_array_ : c == '[';
      return;
    }
    if (c == ',' && (lists_ & 1U) != 0 && value_.size() > kPageBytes &&
        value_.size() <= RawBatch::kLargestRecord)
      return EndPage();
    if (value_.empty()) first_indent_ = indent;
    if (c == '{' || c == '[') lists_ = lists_ << 1U | (c == '[' && EndsWithNameOfPosts() ? 1U : 0U);
    Keep(c);
    last_ = c;
    in_string_ = c == '"';
    if (c == '{' || c == '[') {
      ++depth_;
      arrays_ = arrays_ << 1U | (c == '[' ? 1U : 0U);
    } else if ((c == '}' || c == ']') && depth_ > 0) {
      arrays_ >>= 1U;
      lists_ >>= 1U;
      if (--depth_ == 0) EndValue();
    }
  }

  [[nodiscard]] bool ExpectsValue() const {
    return last_ == ':' || ((arrays_ & 1U) != 0 && (last_ == '[' || last_ == ','));
  }

  [[nodiscard]] bool EndsWithNameOfPosts() const {
    constexpr std::size_t kLongestName = 32;
    std::string_view end =
        std::string_view(value_).substr(value_.size() - std::min(value_.size(), kLongestName));
    if (last_ != ':') return false;
    end = end.substr(0, end.rfind('"'));
    return IsNameOfPosts(end.substr(end.rfind('"') + 1));
  }

  // So an export that is one object may be of any size.
  void EndPage() {
    Skeleton skeleton(value_);
    Emit(++values_, value_ + skeleton.closing);
    // Or each further item would be a page of its own.
    if (skeleton.opening.size() > kPageBytes / 2) lists_ = 0;
    value_ = std::move(skeleton.opening);
    last_ = '[';
  }

  void Keep(char c) {
    if (value_.size() <= RawBatch::kLargestRecord) value_ += c;
  }

  void EndValue() {
    if (!value_.empty()) Emit(++values_, value_);
    value_.clear();
    depth_ = 0;
    lists_ = 0;
  }

  static constexpr std::size_t kMidLine = std::string::npos;

  std::string value_;
  std::int64_t values_ = 0;
  std::size_t depth_ = 0;
  std::uint64_t arrays_ = 0;  // A bit for each open container, the innermost lowest.
  std::uint64_t lists_ = 0;   // Likewise, for those that are lists of posts.
  std::size_t indent_ = 0;
  std::size_t first_indent_ = 0;  // Of the line on which the value began.
  char last_ = 0;
  bool in_array_ = false;  // The outer one, whose items are the values.
  bool in_string_ = false;
  bool escaped_ = false;
};

}  // namespace

std::unique_ptr<Cutter> CutJsonValues(RecordSink sink) {
  return std::make_unique<JsonValues>(std::move(sink));
}

}  // namespace groundswell::ingest
