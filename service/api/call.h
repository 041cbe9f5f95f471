#pragma once
#include <boost/json/object.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "api/backend.h"
#include "api/http.h"
#include "api/response.h"
#include "core/result.h"

namespace groundswell::api {

class Metrics;

// One request, as a route sees it. Each reader of a parameter fails with a message that names it.
struct Call {
  Request& request;
  std::string_view id;  // The path's {id}, if the route has one.
  Backend& backend;
  const Metrics& metrics;
  std::shared_ptr<const Published> published;
  std::shared_ptr<const ServiceState> state;

  [[nodiscard]] const Snapshot& snapshot() const { return published->snapshot(); }
  [[nodiscard]] const store::Archive& archive() const { return backend.Archive(); }
  template <typename Question>
  [[nodiscard]] Result<typename Question::Answer> Ask(Question question) const {
    return engine::AnswerTo<Question>(backend.Ask(std::move(question)));
  }

  // Empty if it is not given.
  [[nodiscard]] std::string_view Text(std::string_view name) const;
  [[nodiscard]] Result<std::uint64_t> Number(std::string_view name, std::uint64_t fallback,
                                             std::uint64_t least, std::uint64_t most) const;
  [[nodiscard]] Result<std::size_t> Limit(std::size_t fallback) const;
  // RFC 3339 or epoch milliseconds.
  [[nodiscard]] Result<std::optional<Time>> TimeOf(std::string_view name) const;
  // The one that `model` names, else `fallback`, else the first.
  [[nodiscard]] Result<const ModelView*> Model(std::string_view fallback = {}) const;
  [[nodiscard]] Result<boost::json::object> Body() const;

  // The part of a list that `offset` and `limit` ask for under `key`, and the `next` offset.
  [[nodiscard]] Result<boost::json::object> Page(
      std::string_view key, std::size_t size, std::size_t usual_limit,
      const std::function<boost::json::object(std::size_t)>& item) const;

  // What every answer about topics starts with: the time that it is true of, and whether the feed
  // is stale.
  [[nodiscard]] boost::json::object AsOf(std::optional<Time> time) const;
  [[nodiscard]] boost::json::object AsOfNow() const { return AsOf(snapshot().time); }
};

}  // namespace groundswell::api
