#include "ingest/decoder.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/check.h"
#include "core/hash.h"
#include "ingest/batch_builder.h"
#include "ingest/formats/bluesky.h"
#include "ingest/formats/flat.h"
#include "ingest/formats/mastodon.h"
#include "ingest/formats/protobuf.h"
#include "ingest/formats/reddit.h"
#include "ingest/formats/twitter.h"
#include "ingest/json.h"

namespace groundswell::ingest {
namespace {

constexpr std::size_t kConfluentPrefix = 5;  // A zero byte and the schema's id.

void Reject(simdjson::error_code error, bool framed, BatchBuilder& out) {
  if (framed)
    return out.Skip(Fate::kMalformed, "its Confluent frame holds neither JSON nor post.proto");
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

// What an API's answer or an export holds its posts in.
Json Wrapped(Json record) {
  for (const std::string_view key :
       {"data", "posts", "statuses", "tweets", "messages", "items", "results", "records",
        "children", "tweet", "post", "payload"}) {
    if (const Json inner = record[key]; inner.IsObject() || inner.First().IsObject()) return inner;
  }
  return {};
}

// An answer such as {"message": "OK", "data": [...]}, whose own words are no post.
bool IsEnvelope(Json record) {
  const Json inner = Wrapped(record);
  return inner && !record["text"] && !HasUsual(record, Field::kAuthor) &&
         !HasUsual(record, Field::kHandle) &&
         (HasUsual(inner.First().Or(inner), Field::kText) || IsEnvelope(inner));
}

bool DecodePost(Json record, const Options& options, BatchBuilder& out) {
  if (std::string buffer; !options.label_field.empty()) {
    out.SetLabel(record.At(options.label_field).TextOrNumber(buffer));
  }
  const bool mapped = !options.text_field.empty();
  return DecodeNative(record, options, out) || (mapped && DecodeFlat(record, options, out)) ||
         DecodeTwitter(record, out) || DecodeBluesky(record, out) || DecodeMastodon(record, out) ||
         DecodeReddit(record, out) ||
         (!mapped && !IsEnvelope(record) && DecodeFlat(record, options, out));
}

void DecodeValue(Json value, const Options& options, BatchBuilder& out) {
  if (value.First().IsObject()) {
    return value.ForEachItem([&](Json item) {
      if (out.AdmitsItem()) DecodeValue(item, options, out);
    });
  }
  if (!value.IsObject()) return out.Skip(Fate::kMalformed, "it is not a JSON object");
  if (DecodePost(value, options, out)) return;
  if (const Json inner = Wrapped(value)) return DecodeValue(inner, options, out);
  if (IsTwitterNotice(value)) return out.Skip(Fate::kControl);
  out.Skip(Fate::kNoText, options.text_field.empty()
                              ? "it has no text field; name one with --text-field"
                              : fmt::format("it has no text under '{}'", options.text_field));
}

// `bytes` must be followed by simdjson's padding.
void DecodeRecord(std::string_view bytes, const Options& options, BatchBuilder& out) {
  const bool framed = bytes.size() > kConfluentPrefix && bytes.front() == '\0';
  if (framed) bytes.remove_prefix(kConfluentPrefix);
  thread_local JsonParser parser;
  Json root;
  const auto error = parser.Parse(bytes, root, /*padded=*/true);
  if (error == simdjson::SUCCESS) return DecodeValue(root, options, out);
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
