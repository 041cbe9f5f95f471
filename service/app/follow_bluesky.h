#pragma once
#include <filesystem>
#include <string>

#include "app/publisher.h"

namespace groundswell::app {

struct BlueskyOptions {
  std::string url;  // Of Jetstream v1 or v2, with its filter and without a cursor.
  std::filesystem::path cursor_file;
};

// Forwards Jetstream's events until a signal comes, reconnecting as often as it takes. The cursor
// is saved only after the events before it are durable, so a new run misses none that the server
// still has.
Status FollowBluesky(const BlueskyOptions& options, Publisher& publisher);

}  // namespace groundswell::app
