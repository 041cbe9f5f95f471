#pragma once
#include <filesystem>
#include <string>

#include "feed/publisher.h"

namespace groundswell::feed {

struct BlueskyOptions {
  std::string url;  // Of Jetstream v1 or v2, with its filter and without a cursor.
  std::filesystem::path cursor_file;
};

// Forwards Jetstream's events until it is asked to stop, reconnecting as often as it takes. The
// cursor is saved only after the events before it are durable, so a new run misses none that the
// server still has.
Status FollowBluesky(const BlueskyOptions& options, Publisher& publisher, const Stopping& stopping);

}  // namespace groundswell::feed
