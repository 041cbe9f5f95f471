#include "formats/decoder.h"

#include <fmt/core.h>

#include "core/check.h"
#include "core/hash.h"
#include "formats/batch_builder.h"
#include "formats/flat.h"
#include "formats/json.h"
#include "formats/twitter.h"

namespace groundswell::formats {
namespace {

simdjson::dom::parser& Parser() {
  thread_local simdjson::dom::parser parser = [] {
    simdjson::dom::parser made(RawBatch::kLargestRecord);
    CHECK(made.allocate(1 << 16, kDeepestNesting) == simdjson::SUCCESS);
    return made;
  }();
  return parser;
}

void Reject(simdjson::error_code error, BatchBuilder& out) {
  switch (error) {
    case simdjson::EMPTY:
      return out.Skip(Fate::kControl);
    case simdjson::UTF8_ERROR:
      return out.Skip(Fate::kInvalidUtf8, "it is not UTF-8");
    case simdjson::DEPTH_ERROR:
      return out.Skip(Fate::kTooDeep, fmt::format("it nests over {} deep", kDeepestNesting));
    default:
      return out.Skip(Fate::kMalformed, "it is not valid JSON");
  }
}

void DecodeValue(Json record, BatchBuilder& out) {
  if (!record.IsObject()) return out.Skip(Fate::kMalformed, "it is not a JSON object");
  if (DecodeNative(record, out) || DecodeTwitter(record, out)) return;
  DecodeFlat(record, out);
}

// `bytes` must be followed by simdjson's padding.
void DecodeRecord(std::string_view bytes, const Options& options, BatchBuilder& out) {
  if (bytes.size() > RawBatch::kLargestRecord) {
    return out.Skip(Fate::kTooLarge, fmt::format("it is over {} bytes", RawBatch::kLargestRecord));
  }
  simdjson::dom::element root;
  auto error = Parser().parse(bytes.data(), bytes.size(), /*realloc_if_needed=*/false).get(root);
  if (error == simdjson::STRING_ERROR) {
    const std::string mended = MendSurrogates(bytes);
    error = Parser().parse(mended).get(root);
  }
  if (error != simdjson::SUCCESS) return Reject(error, out);
  if (std::string buffer; !options.label_field.empty())
    out.SetLabel(Json(root)[options.label_field].TextOrNumber(buffer));
  DecodeValue(Json(root), out);
}

}  // namespace

RecordBatch Decode(RawBatch raw, const Options& options) {
  CHECK(!raw.records.empty());
  raw.bytes.append(simdjson::SIMDJSON_PADDING, ' ');
  BatchBuilder out(raw.partition, raw.records.size());
  for (const RawRecord& record : raw.records) {
    out.Start(record.offset, record.logged, raw.BytesOf(record));
    DecodeRecord(raw.BytesOf(record), options, out);
  }
  const RawRecord& last = raw.records.back();
  return std::move(out).Finish({{last.offset.value + 1}, Hash(raw.BytesOf(last))});
}

}  // namespace groundswell::formats
