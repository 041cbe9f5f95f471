#include "ingest/framing/splitter.h"

#include <utility>

#include "ingest/framing/layout.h"

namespace groundswell::ingest {

Splitter::Splitter(Options options, Layout likely, RecordSink sink)
    : options_(std::move(options)),
      likely_(likely),
      sink_([this, sink = std::move(sink)](std::int64_t number, const RawContent& record) {
        // A stream of JSON has many writers, and one of them must not stop it.
        if (check_ && (likely_ == Layout::kJson || std::holds_alternative<Parsed>(record)))
          check_->Add(number, record);
        sink(number, record);
      }),
      opened_(options_.layout == Layout::kProtobuf) {
  if (opened_) cutter_ = CutDelimited(sink_);
}

Status Splitter::Add(std::string_view bytes) {
  constexpr std::size_t kLongestMark = 4;
  if (!opened_) {
    const std::string_view start = bytes.substr(0, kLongestMark - start_.size());
    start_ += start;
    bytes.remove_prefix(start.size());
    if (start_.size() < kLongestMark && !start_.ends_with('\n')) return {};
    RETURN_IF_ERROR(Open());
  }
  RETURN_IF_ERROR(Cut(bytes));
  return check_ ? check_->Check(/*at_end=*/false) : Status();
}

Status Splitter::Open() {
  opened_ = true;
  const std::string encoding =
      options_.encoding.empty() ? Transcoder::NamedByMark(start_) : options_.encoding;
  if (encoding.empty()) {
    check_.emplace(likely_ == Layout::kJson ? 2 : 1);
  } else if (!options_.encoding.empty() || encoding != "UTF-8") {
    ASSIGN_OR_RETURN(transcoder_, Transcoder::Create(encoding));
  }
  head_ = transcoder_ ? transcoder_->Convert(start_) : start_;
  return {};
}

Status Splitter::Cut(std::string_view bytes) {
  std::string converted;
  if (transcoder_) bytes = converted = transcoder_->Convert(bytes);
  if (!cutter_) {
    const std::string_view start = bytes.substr(0, kEnoughToTell);
    head_ += start;
    bytes.remove_prefix(start.size());
    RETURN_IF_ERROR(Begin(/*at_end=*/false));
  }
  return bytes.empty() ? Status() : cutter_->Add(bytes);
}

Status Splitter::Finish(std::string_view damage) {
  if (!opened_) RETURN_IF_ERROR(Open());
  if (!cutter_) RETURN_IF_ERROR(Begin(/*at_end=*/true));
  RETURN_IF_ERROR(cutter_->Finish(damage));
  return check_ ? check_->Check(/*at_end=*/true) : Status();
}

Status Splitter::Begin(bool at_end) {
  ASSIGN_OR_RETURN(cutter_, StartCutter(head_, at_end, options_, likely_, sink_));
  if (cutter_) head_ = std::string();
  return {};
}

}  // namespace groundswell::ingest
