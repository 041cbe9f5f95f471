#pragma once
#include <cstdint>
#include <span>
#include <string_view>

#include "api/call.h"

namespace groundswell::api {

enum class Right : std::uint8_t { kNone, kRead, kPublish, kAdmin };

struct Route {
  enum class Work : std::uint8_t {
    kQuick,     // It answers from memory.
    kSnapshot,  // The same, and the answer follows from the target and the snapshot alone.
    kBlocking,  // It waits for the disk or the engine.
  };

  std::string_view method;
  std::string_view path;  // It may hold one {id}, or one {path}, which may have slashes.
  Right right;
  Work work;
  Result<Response> (*answer)(Call&);
  std::string_view parameters;  // Of the query, with a space after each but the last.
  std::size_t largest_body = 0;
};

// The first that matches a request takes it.
std::span<const Route> AllRoutes();

// topic_routes.cc
Result<Response> GetTopics(Call& call);
Result<Response> GetEmerging(Call& call);
Result<Response> GetTopic(Call& call);
Result<Response> GetTopicHistory(Call& call);

// share_routes.cc
Result<Response> GetShares(Call& call);

// alert_routes.cc
Result<Response> GetAlerts(Call& call);
Result<Response> GetAlert(Call& call);
Result<Response> GetEvents(Call& call);

// query_routes.cc
Result<Response> GetSearch(Call& call);
Result<Response> PostInfer(Call& call);

// explain_routes.cc
Result<Response> GetExplain(Call& call);

// rule_routes.cc, for Watch and Mute
template <typename Rule>
Result<Response> ListRules(Call& call);
template <typename Rule>
Result<Response> GetRule(Call& call);
template <typename Rule>
Result<Response> CreateRule(Call& call);
template <typename Rule>
Result<Response> PutRule(Call& call);
template <typename Rule>
Result<Response> DeleteRule(Call& call);

// post_routes.cc
inline constexpr std::size_t kLargestPostsBody = 32 << 20;
Result<Response> PostPosts(Call& call);

// status_routes.cc
Result<Response> GetStatus(Call& call);
Result<Response> GetMetrics(Call& call);
Result<Response> GetHealth(Call& call);
Result<Response> GetReadiness(Call& call);

// file_routes.cc
Result<Response> GetOpenApi(Call& call);
Result<Response> GetDashboard(Call& call);
Result<Response> GetAsset(Call& call);

}  // namespace groundswell::api
