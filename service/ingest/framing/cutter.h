#pragma once
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "core/raw_batch.h"
#include "core/result.h"
#include "ingest/options.h"

namespace groundswell::ingest {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// Gets each record with the number of its line or item. The numbers rise.
using RecordSink = std::function<void(std::int64_t number, const RawContent& record)>;

// Cuts the bytes of one layout into records that Decode reads, however the bytes are divided.
// It holds little more than the largest record. After an error it must not be called again.
class Cutter {
 public:
  explicit Cutter(RecordSink sink) : sink_(std::move(sink)) {}
  virtual ~Cutter() = default;

  virtual Status Add(std::string_view bytes) = 0;
  // If the input broke off, `damage` says why, and one rejection stands for all that is missing.
  virtual Status Finish(std::string_view damage) = 0;
  // What its numbers count.
  [[nodiscard]] virtual std::string_view unit() const { return "item"; }

 protected:
  void Emit(std::int64_t number, const RawContent& record) const { sink_(number, record); }
  void Reject(std::int64_t number, Fate fate, std::string_view reason) const;

 private:
  RecordSink sink_;
};

// For the layouts that go line by line.
class LineCutter : public Cutter {
 public:
  LineCutter(RecordSink sink, char line_end) : Cutter(std::move(sink)), line_end_(line_end) {}

  Status Add(std::string_view bytes) final;
  Status Finish(std::string_view damage) final;
  [[nodiscard]] std::string_view unit() const final { return "line"; }

 protected:
  // Gets every line, without its end.
  virtual Status OnLine(std::int64_t number, std::string_view line) = 0;
  virtual Status OnEnd() { return {}; }
  // No line holds it.
  [[nodiscard]] char line_end() const { return line_end_; }

 private:
  Status EndLine(std::string_view line);

  char line_end_;
  std::int64_t lines_ = 0;
  std::string partial_;
};

// These two pass over blank lines.
std::unique_ptr<Cutter> CutJsonLines(RecordSink sink, char line_end);
std::unique_ptr<Cutter> CutTextLines(RecordSink sink, char line_end);
// Mastodon's server-sent events, which come out as the frames of its WebSocket.
std::unique_ptr<Cutter> CutEvents(RecordSink sink, char line_end);
// Messages that each follow their length as a varint.
std::unique_ptr<Cutter> CutDelimited(RecordSink sink);

}  // namespace groundswell::ingest
