#include "clients/kafka_token.h"

#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <array>
#include <fstream>
#include <map>
#include <vector>

#include "clients/clock.h"

namespace groundswell::clients {
namespace {

// librdkafka asks again at 80% of it. The broker knows the token's real end.
constexpr Duration kAssumedLife = std::chrono::seconds(12);

}  // namespace

Status RefreshToken(rd_kafka_t* handle, const std::string& file, const std::string& extensions) {
  std::string token;
  std::ifstream(file) >> token;
  const std::map<std::string, std::string> pairs = [&] {
    std::map<std::string, std::string> all;
    for (const absl::string_view each : absl::StrSplit(extensions, ',', absl::SkipWhitespace()))
      all.insert(absl::StrSplit(each, absl::MaxSplits('=', 1)));
    return all;
  }();
  std::vector<const char*> parts;
  for (const auto& [name, value] : pairs) parts.insert(parts.end(), {name.c_str(), value.c_str()});
  std::array<char, 512> reason{};
  if (!token.empty() &&
      rd_kafka_oauthbearer_set_token(handle, token.c_str(), ToMillis(WallTime() + kAssumedLife),
                                     "groundswell", parts.data(), parts.size(), reason.data(),
                                     reason.size()) == RD_KAFKA_RESP_ERR_NO_ERROR) {
    return {};
  }
  const std::string failure =
      fmt::format("kafka_token_file: {}: {}", file,
                  token.empty() ? "it is empty or cannot be read" : reason.data());
  rd_kafka_oauthbearer_set_token_failure(handle, failure.c_str());
  return Error{Code::kUnavailable, failure};
}

}  // namespace groundswell::clients
