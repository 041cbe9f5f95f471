#pragma once
#include <map>
#include <memory>
#include <string>

#include "api/backend.h"
#include "api/http.h"
#include "api/metrics.h"
#include "api/options.h"

namespace groundswell::api {

struct Route;

// Takes a request to its route, past the checks of origin and token.
class Api {
 public:
  Api(AccessOptions access, Backend& backend, Metrics& metrics)
      : access_(std::move(access)), backend_(backend), metrics_(metrics) {}

  // A Planner. One thread calls it, and the plans that do not block.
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

}  // namespace groundswell::api
