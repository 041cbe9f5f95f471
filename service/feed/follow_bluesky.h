#pragma once
#include <filesystem>
#include <string>

#include "feed/publisher.h"

namespace groundswell::feed {

struct BlueskyOptions {
  std::string url;  // Of Jetstream v1 or v2, with its filter and without a cursor.
  std::filesystem::path cursor_file;
};

// Runs a Follower of Jetstream. A new run misses no event that the server still has.
Status FollowBluesky(const BlueskyOptions& options, Publisher& publisher, const Stopping& stopping);

}  // namespace groundswell::feed
