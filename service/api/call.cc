#include "api/call.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json/parse.hpp>
#include <charconv>

#include "codec/json.h"

namespace groundswell::api {
namespace {

namespace json = boost::json;

constexpr std::size_t kLargestLimit = 1000;

template <typename Number>
bool ParseWhole(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size();
}

}  // namespace

std::string_view Call::Text(std::string_view name) const {
  const auto found = request.query.find(name);
  return found == request.query.end() ? std::string_view() : found->second;
}

Result<std::uint64_t> Call::Number(std::string_view name, std::uint64_t fallback,
                                   std::uint64_t least, std::uint64_t most) const {
  if (!request.query.contains(name)) return fallback;
  std::uint64_t number = 0;
  if (ParseWhole(Text(name), number) && number >= least && number <= most) return number;
  return BadRequest(fmt::format("{} must be a whole number from {} to {}", name, least, most));
}

Result<std::size_t> Call::Limit(std::size_t fallback) const {
  return Number("limit", fallback, 1, kLargestLimit);
}

Result<std::optional<Time>> Call::TimeOf(std::string_view name) const {
  if (!request.query.contains(name)) return std::nullopt;
  std::string text(Text(name));
  // The '+' of a zone arrives as a space unless it was encoded.
  if (text.size() > 19 && text[text.size() - 6] == ' ') text[text.size() - 6] = '+';
  if (const auto time = ParseTime(text)) return time;
  return BadRequest(fmt::format("{} must be an RFC 3339 time or epoch milliseconds", name));
}

Result<const ModelView*> Call::Model(std::string_view fallback) const {
  const std::vector<ModelView>& models = snapshot().models;
  const std::string_view name = Text("model").empty() ? fallback : Text("model");
  const auto found =
      name.empty() ? models.begin() : std::ranges::find(models, name, &ModelView::name);
  if (found != models.end()) return &*found;
  std::vector<std::string_view> running;
  running.reserve(models.size());
  for (const ModelView& model : models) running.push_back(model.name);
  return Error{Code::kNotFound, fmt::format("the model {} is not running; these are: {}", name,
                                            fmt::join(running, ", "))};
}

Result<json::object> Call::Body() const {
  boost::system::error_code error;
  json::value body = json::parse(request.body, error);
  if (error || !body.is_object()) return BadRequest("the body must be a JSON object");
  return std::move(body.get_object());
}

Result<json::object> Call::Page(std::string_view key, std::size_t size, std::size_t usual_limit,
                                const std::function<json::object(std::size_t)>& item) const {
  ASSIGN_OR_RETURN(const std::size_t limit, Limit(usual_limit));
  ASSIGN_OR_RETURN(const std::size_t offset, Number("offset", 0, 0, 1'000'000));
  json::array items;
  for (std::size_t i = offset; i < std::min(offset + limit, size); ++i) items.push_back(item(i));
  json::object page;
  page[key] = std::move(items);
  page["next"] = offset + limit < size ? json::value(offset + limit) : json::value();
  return page;
}

json::object Call::AsOf(std::optional<Time> time) const {
  return {{"time", codec::ToJson(time)}, {"stale", state->stale}};
}

}  // namespace groundswell::api
