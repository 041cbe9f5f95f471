#include "ingest/envelopes.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <boost/json/serialize.hpp>

#include <absl/strings/escaping.h>
#include "ingest/formats/flat.h"

namespace groundswell::ingest {
namespace {

using enum Envelope::Action;

constexpr std::string_view kTombstone = "kafka_tombstone";

constexpr std::string_view kRuntimeFlag = " F {";
constexpr std::size_t kLongestPrefix = 48;

std::string Scalar(Json value) {
  std::string digits;
  return std::string(value.Unwrapped().TextOrNumber(digits));
}

// Of a row or a key, which may be a string of JSON, have Connect's schema, or be the id itself.
std::string FieldIn(Json row, Field field, const Options& options) {
  thread_local JsonParser parser;
  if (IsJsonText(row) && parser.Parse(row.Text(), row) != simdjson::SUCCESS) return {};
  if (row["payload"] && row["schema"]) row = row["payload"];
  if (row.Unwrapped().IsScalar()) return field == Field::kId ? Scalar(row) : "";
  return FieldOf(row, field, options);
}

Opened Deletion(std::string id, std::optional<Time> time = {}) {
  return {.fate = Fate::kDelete, .id = std::move(id), .time = time};
}

// Most updates change a count and no text. Unless the row before is there, that cannot be told.
Opened Change(Json before, Json after, bool is_update, std::optional<Time> time,
              const Options& options) {
  Opened opened{.inside = after, .is_row = true, .time = time};
  if (!is_update) return opened;
  const std::string text = FieldIn(before, Field::kText, options);
  opened.action = text.empty()                                    ? kEditAndPost
                  : text == FieldIn(after, Field::kText, options) ? kPost
                                                                  : kEdit;
  return opened;
}

Opened OpenDebezium(Json record, const Options& options) {
  const std::string_view operation = record["op"].Text();
  const std::optional<Time> time = record["ts_ms"].Unwrapped().AsTime();
  if (operation == "d") return Deletion(FieldIn(record["before"], Field::kId, options), time);
  if (!record["after"]) return {.fate = Fate::kControl};
  return Change(record["before"], record["after"], operation == "u", time, options);
}

Opened OpenChangeStream(Json record, const Options& options) {
  const std::string_view operation = record["operationType"].Text();
  const Json before = record["fullDocumentBeforeChange"];
  if (operation == "delete")
    return Deletion(FieldIn(before.Or(record["documentKey"]), Field::kId, options));
  if (!record["fullDocument"]) return {.fate = Fate::kControl};
  return Change(before, record["fullDocument"], operation != "insert", std::nullopt, options);
}

// Filebeat, Logstash, Vector, Fluent Bit, Docker, Splunk, Connect and their like.
bool MayHoldJson(std::string_view key) {
  constexpr std::string_view kNames[] = {"message", "log",  "msg",  "_raw", "payload",
                                         "value",   "data", "body", "Body"};
  return std::ranges::count(kNames, key) > 0;
}

Opened OpenShipped(Json record, Json inside) {
  const Json time =
      record["@timestamp"].Or(record["timestamp"]).Or(record["time"]).Or(record["date"]);
  return {.inside = inside, .time = time.AsTime()};
}

// By the member that gives it away.
std::optional<Opened> OpenOfDatabase(std::string_view key, Json value, Json record,
                                     const Options& options) {
  if (key == kTombstone) return Deletion(FieldIn(value, Field::kId, options));
  if (key == "op" && (record["before"] || record["after"] || record["source"]["connector"]))
    return OpenDebezium(record, options);
  if (key == "__deleted" && (value.Text() == "true" || value.AsBool() == true))
    return Deletion(FieldOf(record, Field::kId, options));
  if (key == "operationType" && record["documentKey"]) return OpenChangeStream(record, options);
  if (key == "_source" && value.IsObject())
    return Opened{.inside = value, .id = Scalar(record["_id"])};
  // The action lines of Elasticsearch's bulk format.
  if (key == "delete" && value["_id"]) return Deletion(Scalar(value["_id"]));
  if ((key == "index" || key == "create") && (value["_index"] || value["_id"]))
    return Opened{Fate::kControl};
  return std::nullopt;
}

std::optional<Opened> OpenOfPipeline(std::string_view key, Json value, Json record) {
  if (key == "specversion" && record["data"])
    return Opened{
        .inside = record["data"], .id = Scalar(record["id"]), .time = record["time"].AsTime()};
  if (key == "data_base64" && record["specversion"]) {
    Opened opened{.id = Scalar(record["id"]), .time = record["time"].AsTime()};
    absl::Base64Unescape(std::string(value.Text()), &opened.json);
    return opened;
  }
  // A container runtime writes the time, the stream and a flag first.
  if (const std::size_t at = key == "log" ? value.Text().find(kRuntimeFlag) : std::string::npos;
      at < kLongestPrefix)
    return Opened{.json = std::string(value.Text().substr(at + kRuntimeFlag.size() - 1))};
  if (key == "schema" && value.IsObject() && value["type"])
    return Opened{record["payload"] ? Fate::kAccepted : Fate::kControl, record["payload"]};
  if (key == "json" && value.IsObject() && record["@timestamp"]) return OpenShipped(record, value);
  if (IsJsonText(value) && MayHoldJson(key) && !record["text"]) return OpenShipped(record, value);
  return std::nullopt;
}

}  // namespace

bool IsJsonText(Json value) {
  std::string_view text = value.Text();
  for (const char wanted : {'[', '{', '"'}) {
    while (!text.empty() && absl::ascii_isspace(text.front())) text.remove_prefix(1);
    if (text.starts_with(wanted)) {
      text.remove_prefix(1);
    } else if (wanted != '[') {
      return false;
    }
  }
  return true;
}

std::optional<Opened> OpenEnvelope(Json record, const Options& options) {
  std::optional<Opened> opened;
  int members_left = 256;  // Some of them cost a look through all the others.
  record.ForEachMember([&](std::string_view key, Json value) {
    if (opened || members_left-- <= 0) return;
    opened = OpenOfDatabase(key, value, record, options);
    if (!opened) opened = OpenOfPipeline(key, value, record);
  });
  return opened;
}

std::string TombstoneOf(std::string_view key) {
  constexpr std::string_view kFramedObject = "{\"";  // After Confluent's five bytes.
  if (key.starts_with('\0') && key.find(kFramedObject) == 5) key.remove_prefix(5);
  std::string id(key);
  // Kafka's serialisers of an int and a long.
  if ((key.size() == 4 || key.size() == 8) && std::ranges::any_of(key, absl::ascii_iscntrl)) {
    std::uint64_t number = 0;
    for (const char byte : key) number = number << 8U | static_cast<unsigned char>(byte);
    id = std::to_string(number);
  } else if (key.size() > 2 && key.starts_with('"') && key.ends_with('"')) {
    id = key.substr(1, key.size() - 2);
  }
  return boost::json::serialize(boost::json::object{{kTombstone, id}});
}

}  // namespace groundswell::ingest
