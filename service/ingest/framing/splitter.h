#pragma once
#include <memory>
#include <string>
#include <string_view>

#include <optional>
#include "core/result.h"
#include "ingest/framing/cutter.h"
#include "ingest/framing/encoding_check.h"
#include "ingest/framing/transcoder.h"
#include "ingest/options.h"

namespace groundswell::ingest {

// Cuts a file, a pipe or a request's body into records that Decode reads. Unless the options name
// the layout, it is told from the first lines. A bad record is passed on, to be counted; an error
// means that the input as a whole cannot be understood, and names the flag that would help.
class Splitter {
 public:
  // `likely` is what a file's name suggests. It decides only where the content does not.
  Splitter(Options options, Layout likely, RecordSink sink);
  Splitter(const Splitter&) = delete;
  Splitter& operator=(const Splitter&) = delete;

  // Takes the bytes in pieces of any size. JSON Lines come out as soon as each line is whole.
  Status Add(std::string_view bytes);
  // As Cutter::Finish.
  Status Finish(std::string_view damage = {});

  // What the sink's numbers count: "line" or "item".
  [[nodiscard]] std::string_view unit() const { return cutter_ ? cutter_->unit() : "line"; }

 private:
  // Settles the encoding, from the bytes that were held for that.
  Status Open();
  Status Cut(std::string_view bytes);
  Status Begin(bool at_end);

  Options options_;
  Layout likely_;
  RecordSink sink_;
  bool opened_ = false;
  std::string start_;  // Held until it is as long as a byte order mark.
  std::unique_ptr<Transcoder> transcoder_;
  std::optional<EncodingCheck> check_;  // Where nothing names the encoding.
  std::string head_;                    // Held until the layout is known.
  std::unique_ptr<Cutter> cutter_;
};

}  // namespace groundswell::ingest
