#pragma once
#include <optional>
#include <string>

#include "ingest/batch_builder.h"
#include "ingest/json.h"
#include "ingest/options.h"

// What log shippers, connectors and databases put around a post.
namespace groundswell::ingest {

struct Opened {
  // kAccepted if `inside` is to be read. kDelete of the post `id`; kControl if there is nothing.
  Fate fate = Fate::kAccepted;
  Json inside;  // It may be a string of JSON.
  Envelope::Action action = Envelope::Action::kPost;
  bool is_row = false;
  std::string id;
  std::optional<Time> time;
  std::string json;  // In place of `inside`, where that had to be decoded or cut.
};

// Nothing if the record is no envelope.
std::optional<Opened> OpenEnvelope(Json record, const Options& options);

// Whether a string holds an object, or a list of them.
bool IsJsonText(Json value);

// The record that stands for a Kafka message with this key and no value.
std::string TombstoneOf(std::string_view key);

}  // namespace groundswell::ingest
