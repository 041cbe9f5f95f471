#pragma once
#include <optional>
#include <string_view>

#include "ingest/batch_builder.h"
#include "ingest/json.h"

namespace groundswell::ingest {

// An event of Jetstream v1 or v2. False, with nothing added, if the record has another shape.
bool DecodeBluesky(Json record, BatchBuilder& out);

// What one who follows Jetstream must know of an event.
struct JetstreamFrame {
  std::optional<Time> time;
  std::optional<std::uint64_t> seq;  // Only version 2 has it.
  std::string author;
  bool is_sync = false;         // The author's repository may now come again.
  std::optional<Time> written;  // When a new post of version 2 says that it was.
  std::string notice;           // Of an error or a warning.
};
JetstreamFrame ReadJetstreamFrame(std::string_view bytes);

}  // namespace groundswell::ingest
