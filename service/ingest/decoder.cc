#include "ingest/decoder.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/check.h"
#include "core/hash.h"
#include "ingest/batch_builder.h"
#include "ingest/formats/any_json.h"
#include "ingest/formats/protobuf.h"
#include "ingest/json.h"

namespace groundswell::ingest {
namespace {

constexpr std::size_t kConfluentPrefix = 5;  // A zero byte and the schema's id.

void Reject(simdjson::error_code error, bool framed, BatchBuilder& out) {
  if (framed)
    return out.Skip(Fate::kMalformed,
                    "its Confluent frame holds neither JSON nor post.proto, nor Avro that "
                    "schema_registry knows");
  switch (error) {
    case simdjson::EMPTY:
      return out.Skip(Fate::kControl);
    case simdjson::UTF8_ERROR:
      return out.Skip(Fate::kInvalidUtf8, "it is not UTF-8; a file may name its --encoding");
    case simdjson::DEPTH_ERROR:
      return out.Skip(Fate::kTooDeep, fmt::format("it nests over {} deep", kDeepestNesting));
    default:
      return out.Skip(Fate::kMalformed, "it is not valid JSON");
  }
}

// `bytes` must be followed by simdjson's padding.
void DecodeRecord(std::string_view bytes, const Options& options, BatchBuilder& out) {
  const bool framed = bytes.size() > kConfluentPrefix && bytes.front() == '\0';
  if (framed) bytes.remove_prefix(kConfluentPrefix);
  thread_local JsonParser parser;
  Json root;
  const auto error = parser.Parse(bytes, root, /*padded=*/true);
  if (error == simdjson::SUCCESS) return DecodeJson(root, options, out);
  // A message starts with its id, its text or, in a takedown, its time or author.
  const bool may_be_protobuf = framed || bytes.find_first_of("\x0a\x12\x18\x22") == 0;
  if (!may_be_protobuf || !DecodeProtobuf(bytes, framed, out)) Reject(error, framed, out);
}

// Each field is checked alone, as two halves of a character may meet between two.
void AddFields(const Parsed& parsed, BatchBuilder& out) {
  const bool is_utf8 = std::ranges::all_of(kPostStrings, [&parsed](auto field) {
    return (parsed.post.*field).empty() || simdjson::validate_utf8(parsed.post.*field);
  });
  is_utf8 ? out.Add(parsed) : Reject(simdjson::UTF8_ERROR, /*framed=*/false, out);
}

}  // namespace

RecordBatch Decode(RawBatch raw, const Options& options, Stage stage) {
  CHECK(!raw.records.empty());
  raw.bytes.append(simdjson::SIMDJSON_PADDING, ' ');
  BatchBuilder out(raw.partition, raw.records.size(), stage);
  for (const RawRecord& record : raw.records) {
    out.Start(record.offset, record.logged, raw.BytesOf(record));
    if (record.size > RawBatch::kLargestRecord) {
      out.Skip(Fate::kTooLarge, fmt::format("it is over {} bytes", RawBatch::kLargestRecord));
    } else if (record.fields == RawRecord::kNoFields) {
      DecodeRecord(raw.BytesOf(record), options, out);
    } else {
      AddFields(std::get<Parsed>(raw.ContentOf(record)), out);
    }
  }
  const RawRecord& last = raw.records.back();
  return std::move(out).Finish({{last.offset.value + 1}, Hash(raw.BytesOf(last))});
}

}  // namespace groundswell::ingest
