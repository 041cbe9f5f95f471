#include "api/routes.h"

namespace groundswell::api {
namespace {

using enum Right;
using enum Route::Work;

constexpr std::size_t kLargestJson = 256 << 10;

constexpr Route kRoutes[] = {
    {"GET", "/v1/topics", kRead, kSnapshot, GetTopics, "model at limit offset"},
    {"GET", "/v1/topics/emerging", kRead, kSnapshot, GetEmerging, "watch model limit offset"},
    {"GET", "/v1/topics/shares", kRead, kBlocking, GetShares, "model from to limit points"},
    {"GET", "/v1/topics/{id}", kRead, kBlocking, GetTopic},
    {"GET", "/v1/topics/{id}/history", kRead, kBlocking, GetTopicHistory, "from to limit"},
    {"GET", "/v1/alerts", kRead, kBlocking, GetAlerts, "state watch from to limit before"},
    {"GET", "/v1/alerts/{id}", kRead, kBlocking, GetAlert},
    {"GET", "/v1/events", kRead, kQuick, GetEvents, "after"},
    {"GET", "/v1/search", kRead, kBlocking, GetSearch, "q model limit"},
    {"POST", "/v1/infer", kRead, kBlocking, PostInfer, "model", kLargestJson},
    {"GET", "/v1/explain", kRead, kBlocking, GetExplain, "term at watch"},
    {"GET", "/v1/watches", kRead, kQuick, ListRules<Watch>, "limit offset"},
    {"POST", "/v1/watches", kAdmin, kBlocking, CreateRule<Watch>, "", kLargestJson},
    {"GET", "/v1/watches/{id}", kRead, kQuick, GetRule<Watch>},
    {"PUT", "/v1/watches/{id}", kAdmin, kBlocking, PutRule<Watch>, "", kLargestJson},
    {"DELETE", "/v1/watches/{id}", kAdmin, kBlocking, DeleteRule<Watch>},
    {"GET", "/v1/mutes", kRead, kQuick, ListRules<Mute>, "limit offset"},
    {"POST", "/v1/mutes", kAdmin, kBlocking, CreateRule<Mute>, "", kLargestJson},
    {"GET", "/v1/mutes/{id}", kRead, kQuick, GetRule<Mute>},
    {"PUT", "/v1/mutes/{id}", kAdmin, kBlocking, PutRule<Mute>, "", kLargestJson},
    {"DELETE", "/v1/mutes/{id}", kAdmin, kBlocking, DeleteRule<Mute>},
    {"POST", "/v1/posts", kPublish, kBlocking, PostPosts, "", kLargestPostsBody},
    {"GET", "/v1/status", kRead, kQuick, GetStatus},
    {"GET", "/metrics", kNone, kQuick, GetMetrics},
    {"GET", "/healthz", kNone, kQuick, GetHealth},
    {"GET", "/readyz", kNone, kQuick, GetReadiness},
    {"GET", "/openapi.json", kNone, kQuick, GetOpenApi},
    {"GET", "/", kNone, kQuick, GetDashboard},
    {"GET", "/assets/{path}", kNone, kQuick, GetAsset},
};

}  // namespace

std::span<const Route> AllRoutes() { return kRoutes; }

}  // namespace groundswell::api
