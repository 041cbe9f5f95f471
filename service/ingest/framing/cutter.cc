#include "ingest/framing/cutter.h"

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <utility>

namespace groundswell::ingest {
namespace {

bool IsBlank(std::string_view line) {
  return line.find_first_not_of(" \t\r") == std::string_view::npos;
}

class JsonLines : public LineCutter {
 public:
  using LineCutter::LineCutter;

 private:
  Status OnLine(std::int64_t number, std::string_view line) override {
    if (!IsBlank(line)) Emit(number, line);
    return {};
  }
};

class TextLines : public LineCutter {
 public:
  using LineCutter::LineCutter;

 private:
  Status OnLine(std::int64_t number, std::string_view line) override {
    if (!IsBlank(line)) Emit(number, Parsed{.post = {.text = line}});
    return {};
  }
};

class Events : public LineCutter {
 public:
  using LineCutter::LineCutter;

 private:
  Status OnLine(std::int64_t number, std::string_view line) override {
    constexpr std::string_view kEvent = "event: ";
    constexpr std::string_view kData = "data: ";
    if (line.starts_with(kEvent)) {
      event_ = line.substr(kEvent.size());
    } else if (line.starts_with(kData) && !event_.empty()) {
      const boost::json::object frame{{"event", std::exchange(event_, {})},
                                      {"payload", line.substr(kData.size())}};
      Emit(number, boost::json::serialize(frame));
    } else if (!IsBlank(line) && !line.starts_with(':')) {
      Reject(number, Fate::kMalformed, "it is not an event's name or its one line of data");
    }
    return {};
  }

  std::string event_;
};

class Delimited : public Cutter {
 public:
  using Cutter::Cutter;

  Status Add(std::string_view bytes) override {
    while (!bytes.empty() && !lost_) {
      if (in_message_) {
        const std::string_view piece = bytes.substr(0, missing_);
        AppendBounded(message_, piece);
        bytes.remove_prefix(piece.size());
        missing_ -= piece.size();
      } else {
        const auto byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        missing_ |= std::uint64_t{byte & 0x7FU} << shift_;
        in_message_ = byte < 0x80;
        shift_ = in_message_ ? 0 : shift_ + 7;
        lost_ = shift_ > 28;
      }
      if (in_message_ && missing_ == 0) {
        Emit(++messages_, message_);
        message_.clear();
        in_message_ = false;
      }
    }
    return {};
  }

  Status Finish(std::string_view damage) override {
    if (damage.empty() && (in_message_ || shift_ > 0))
      damage = "the rest is not a length and a whole message";
    if (!damage.empty()) Reject(++messages_, Fate::kMalformed, damage);
    return {};
  }

 private:
  std::string message_;
  std::uint64_t missing_ = 0;
  unsigned shift_ = 0;
  bool in_message_ = false;
  bool lost_ = false;  // A length made no sense, so no later message can be found.
  std::int64_t messages_ = 0;
};

}  // namespace

void Cutter::Reject(std::int64_t number, Fate fate, std::string_view reason) const {
  Emit(number, Parsed{.fate = fate, .reason = reason});
}

Status LineCutter::Add(std::string_view bytes) {
  for (std::size_t end = 0; (end = bytes.find(line_end_)) != std::string_view::npos;
       bytes.remove_prefix(end + 1)) {
    if (partial_.empty()) {
      RETURN_IF_ERROR(EndLine(bytes.substr(0, end)));
    } else {
      AppendBounded(partial_, bytes.substr(0, end));
      RETURN_IF_ERROR(EndLine(std::exchange(partial_, {})));
    }
  }
  AppendBounded(partial_, bytes);
  return {};
}

Status LineCutter::Finish(std::string_view damage) {
  if (damage.empty() && !partial_.empty()) RETURN_IF_ERROR(EndLine(partial_));
  RETURN_IF_ERROR(OnEnd());
  if (!damage.empty()) Reject(++lines_, Fate::kMalformed, damage);
  return {};
}

Status LineCutter::EndLine(std::string_view line) {
  // Joined files have a mark each, and Python's csv module on Windows may write "\r\r\n".
  if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
  while (line.ends_with('\r')) line.remove_suffix(1);
  return OnLine(++lines_, line);
}

std::unique_ptr<Cutter> CutJsonLines(RecordSink sink, char line_end) {
  return std::make_unique<JsonLines>(std::move(sink), line_end);
}

std::unique_ptr<Cutter> CutTextLines(RecordSink sink, char line_end) {
  return std::make_unique<TextLines>(std::move(sink), line_end);
}

std::unique_ptr<Cutter> CutEvents(RecordSink sink, char line_end) {
  return std::make_unique<Events>(std::move(sink), line_end);
}

std::unique_ptr<Cutter> CutDelimited(RecordSink sink) {
  return std::make_unique<Delimited>(std::move(sink));
}

}  // namespace groundswell::ingest
