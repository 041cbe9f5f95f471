// The first byte picks the options, and the rest is read both as a file and as one Kafka record.

#include <simdjson.h>

#include <cstdint>

#include "codec/native.h"
#include "ingest/decoder.h"
#include "ingest/framing/splitter.h"

namespace groundswell::ingest {
namespace {

Options OptionsOf(unsigned bits) {
  Options options{.label_field = "label", .layout = static_cast<Layout>(bits % 8 % 6)};
  if ((bits & 8U) != 0) options.text_field = "a.0";
  if ((bits & 16U) != 0) options.times.order = DateOrder::kDayFirst;
  if ((bits & 32U) != 0) options.encoding = "utf-16";
  if ((bits & 64U) != 0) options.columns = {"time", "text"};
  return options;
}

RawBatch Split(std::string_view bytes, const Options& options, std::size_t block) {
  RawBatch raw;
  Splitter splitter(options, Layout::kUnknown,
                    [&raw](std::int64_t number, const RawContent& record) {
                      CHECK(raw.records.empty() || number > raw.records.back().offset.value);
                      Append({number}, record, raw);
                    });
  for (std::size_t at = 0; at < bytes.size(); at += block) {
    if (!splitter.Add(bytes.substr(at, block)).ok()) return raw;
  }
  static_cast<void>(splitter.Finish());
  return raw;
}

// Every raw record has an outcome, every post is UTF-8, and `publish` would not change it.
void CheckDecoding(RawBatch raw, const Options& options) {
  const std::size_t received = raw.records.size();
  const RecordBatch batch = Decode(std::move(raw), options);
  CHECK(batch.records.size() >= received);
  for (const Record& record : batch.records) {
    if (record.fate == Fate::kControl) continue;
    const std::string native = codec::WriteNative(record.parsed());
    CHECK(simdjson::validate_utf8(native));
    RawBatch again;
    again.Append(record.offset, std::nullopt, native);
    const RecordBatch echo = Decode(std::move(again));
    const Record& same = echo.records.front();
    CHECK(same.fate == record.fate && same.key == record.key && same.author == record.author);
    CHECK(same.post.time == record.post.time && same.post.text == record.post.text);
    CHECK(same.post.reply_to == record.post.reply_to &&
          same.post.repost_of == record.post.repost_of);
  }
}

}  // namespace
}  // namespace groundswell::ingest

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace groundswell::ingest;
  if (size == 0) return 0;
  const Options options = OptionsOf(data[0]);
  const std::string_view bytes(reinterpret_cast<const char*>(data) + 1, size - 1);
  groundswell::RawBatch raw = Split(bytes, options, (data[0] & 128U) != 0 ? 61 : size);
  raw.Append({}, std::nullopt, bytes);
  CheckDecoding(std::move(raw), options);
  return 0;
}
