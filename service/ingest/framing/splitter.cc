#include "ingest/framing/splitter.h"

#include <utility>

#include "ingest/framing/layout.h"

namespace groundswell::ingest {

Splitter::Splitter(Options options, Layout likely, RecordSink sink)
    : options_(std::move(options)), likely_(likely), sink_(std::move(sink)) {
  if (options_.layout == Layout::kProtobuf) cutter_ = CutDelimited(sink_);
}

Status Splitter::Add(std::string_view bytes) {
  std::string converted;
  if (!options_.encoding.empty()) {
    if (!transcoder_) {
      ASSIGN_OR_RETURN(transcoder_, Transcoder::Create(options_.encoding));
    }
    bytes = converted = transcoder_->Convert(bytes);
  }
  if (!cutter_) {
    const std::string_view start = bytes.substr(0, kEnoughToTell);
    head_ += start;
    bytes.remove_prefix(start.size());
    RETURN_IF_ERROR(Begin(/*at_end=*/false));
  }
  return bytes.empty() ? Status() : cutter_->Add(bytes);
}

Status Splitter::Finish(std::string_view damage) {
  if (!cutter_) RETURN_IF_ERROR(Begin(/*at_end=*/true));
  return cutter_->Finish(damage);
}

Status Splitter::Begin(bool at_end) {
  ASSIGN_OR_RETURN(cutter_, StartCutter(head_, at_end, options_, likely_, sink_));
  if (cutter_) head_ = std::string();
  return {};
}

}  // namespace groundswell::ingest
