#include "api/api.h"

#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <chrono>
#include <map>
#include <memory>

#include "api/access.h"
#include "api/representation.h"
#include "api/routes.h"

namespace groundswell::api {
namespace {

constexpr std::size_t kMostCached = 32;

// The {id} or {path}, or an empty one if the pattern has none. Nothing if the path does not fit.
std::optional<std::string_view> Match(std::string_view pattern, std::string_view path) {
  const std::size_t hole = pattern.find('{');
  if (hole == std::string_view::npos) return pattern == path ? std::optional("") : std::nullopt;
  const std::string_view tail = pattern.substr(pattern.find('}') + 1);
  if (path.size() <= hole + tail.size() || !path.starts_with(pattern.substr(0, hole)) ||
      !path.ends_with(tail)) {
    return std::nullopt;
  }
  const std::string_view id = path.substr(hole, path.size() - hole - tail.size());
  const bool fits = id.find('/') == std::string_view::npos || pattern.ends_with("{path}");
  return fits ? std::optional(id) : std::nullopt;
}

Response NoRoute(const Request& request) {
  std::vector<std::string_view> methods;
  for (const Route& route : AllRoutes()) {
    if (Match(route.path, request.path) && std::ranges::count(methods, route.method) == 0)
      methods.push_back(route.method);
  }
  if (methods.empty()) return Problem(404, "there is no such route; /openapi.json lists them");
  const std::string allowed = fmt::to_string(fmt::join(methods, ", "));
  Response response = request.method == "OPTIONS" ? Response{.status = 204}
                                                  : Problem(405, "this route takes " + allowed);
  response.headers.emplace_back("Allow", allowed);
  return response;
}

// An answer that ignored one would look like the answer to another question.
std::optional<Response> RefuseParameters(const Request& request, const Route& route) {
  if (!route.path.starts_with("/v1/")) return std::nullopt;
  const std::vector<std::string> known =
      absl::StrSplit(std::string(route.parameters), ' ', absl::SkipEmpty());
  for (const auto& [name, value] : request.query) {
    if (name.empty() || std::ranges::count(known, name) > 0) continue;
    return Problem(400,
                   fmt::format("this route has no parameter '{}'; it takes {}", name.substr(0, 64),
                               known.empty() ? "none" : fmt::to_string(fmt::join(known, ", "))));
  }
  return std::nullopt;
}

class Api {
 public:
  Api(AccessOptions access, Backend& backend, Metrics& metrics)
      : access_(std::move(access)), backend_(backend), metrics_(metrics) {}

  // One thread calls it, and the plans that do not block.
  Plan PlanFor(const Request& request);

 private:
  Response Answer(const Route& route, const std::string& id, Request& request);
  Response AnswerFromCache(const Route& route, Request& request);
  [[nodiscard]] Plan Refuse(Response response) const;

  AccessOptions access_;
  Backend& backend_;
  Metrics& metrics_;

  // Answers by target, for as long as the snapshot and its staleness stay the same.
  std::map<std::pair<std::string, bool>, Response> cache_;
  std::weak_ptr<const Published> cached_for_;
  bool cached_stale_ = false;
};

Plan Api::PlanFor(const Request& request) {
  if (auto refusal = RefuseOrigin(request, access_)) return Refuse(*std::move(refusal));
  for (const Route& route : AllRoutes()) {
    const auto id = route.method == request.method ? Match(route.path, request.path) : std::nullopt;
    if (!id) continue;
    if (auto refusal = RefuseToken(request, route.right, access_))
      return Refuse(*std::move(refusal));
    if (auto refusal = RefuseParameters(request, route)) return Refuse(*std::move(refusal));
    if (const std::string_view coding = request.Header("content-encoding");
        route.largest_body > 0 && !coding.empty() && coding != "identity") {
      return Refuse(Problem(415, "send the body uncompressed, with no Content-Encoding"));
    }
    // The past is in the store.
    const Route::Work work = route.work == Route::Work::kSnapshot && request.query.contains("at")
                                 ? Route::Work::kBlocking
                                 : route.work;
    return {.largest_body = route.largest_body,
            .blocks = work == Route::Work::kBlocking,
            .answer = [this, &route, work, id = std::string(*id)](Request& whole) {
              const auto start = std::chrono::steady_clock::now();
              Response response = work == Route::Work::kSnapshot ? AnswerFromCache(route, whole)
                                                                 : Answer(route, id, whole);
              OmitIfKnown(whole, response);
              AllowOrigin(whole, access_, response);
              metrics_.ObserveRequest(&route - AllRoutes().data(),
                                      std::chrono::steady_clock::now() - start);
              return response;
            }};
  }
  return Refuse(NoRoute(request));
}

Response Api::Answer(const Route& route, const std::string& id, Request& request) {
  Call call{request, id, backend_, metrics_, backend_.Current(), backend_.State()};
  Result<Response> answer = route.answer(call);
  if (!answer.ok()) return Problem(answer.error());
  Represent(request, answer.value());
  return std::move(answer).value();
}

Response Api::AnswerFromCache(const Route& route, Request& request) {
  const std::shared_ptr<const Published> current = backend_.Current();
  const bool stale = backend_.State()->stale;
  if (current != cached_for_.lock() || stale != cached_stale_ || cache_.size() >= kMostCached) {
    cache_.clear();
    cached_for_ = current;
    cached_stale_ = stale;
  }
  const auto [entry, is_new] = cache_.try_emplace({request.target, AcceptsGzip(request)});
  if (is_new) entry->second = Answer(route, "", request);
  return entry->second;
}

Plan Api::Refuse(Response response) const {
  return {.answer = [this, response = std::move(response)](Request& request) mutable {
    AllowOrigin(request, access_, response);
    return response;
  }};
}

}  // namespace

Handler MakeHandler(AccessOptions access, Backend& backend, Metrics& metrics) {
  auto api = std::make_shared<Api>(std::move(access), backend, metrics);
  return {.plan = [api = std::move(api)](const Request& request) { return api->PlanFor(request); },
          .count = [&metrics](int status) { metrics.CountResponse(status); }};
}

}  // namespace groundswell::api
