#pragma once
#include <filesystem>
#include <string>

#include "feed/publisher.h"

namespace groundswell::feed {

struct MastodonOptions {
  std::string server;  // Such as https://mastodon.example.
  std::string token;
  bool local = false;  // Only the server's own accounts.
  std::filesystem::path cursor_file;
};

// Runs a Follower of a server's public stream. The stream cannot be resumed, so the statuses of a
// gap come from its public timeline.
Status FollowMastodon(const MastodonOptions& options, Publisher& publisher,
                      const Stopping& stopping);

}  // namespace groundswell::feed
