// What is built into the binary: the dashboard and the API's description.
#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <boost/json/parse.hpp>

#include "api/embedded.h"
#include "api/routes.h"

namespace groundswell::api {
namespace {

namespace json = boost::json;

// Nothing comes from elsewhere, nothing inline runs, and no string can become markup.
constexpr std::string_view kPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'";

Result<std::string_view> BytesOf(std::string_view path) {
  const auto files = EmbeddedFiles();
  const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
  if (found == files.end()) return Error{Code::kNotFound, "the dashboard has no such file"};
  return found->bytes;
}

std::string_view TypeOf(std::string_view name) {
  if (name.ends_with(".js") || name.ends_with(".mjs")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/plain; charset=utf-8";
}

Result<Response> DashboardFile(std::string_view name) {
  ASSIGN_OR_RETURN(const auto bytes, BytesOf(fmt::format("service/api/dashboard/{}", name)));
  return Response{.content_type = std::string(TypeOf(name)),
                  .body = std::string(bytes),
                  .headers = {{"Content-Security-Policy", std::string(kPolicy)},
                              {"Referrer-Policy", "no-referrer"}}};
}

json::value ToJson(const YAML::Node& node) {
  if (node.IsMap()) {
    json::object members;
    for (const auto& member : node) members[member.first.Scalar()] = ToJson(member.second);
    return members;
  }
  if (node.IsSequence()) {
    json::array items;
    for (const YAML::Node& item : node) items.push_back(ToJson(item));
    return items;
  }
  if (node.IsNull()) return nullptr;
  // An unquoted scalar has the tag "?", and is a number or a boolean if it reads as one.
  boost::system::error_code is_text;
  json::value literal = json::parse(node.Scalar(), is_text);
  if (node.Tag() == "?" && !is_text) return literal;
  return json::value(node.Scalar());
}

}  // namespace

Result<Response> GetDashboard(Call& /*call*/) { return DashboardFile("index.html"); }

Result<Response> GetAsset(Call& call) { return DashboardFile(call.id); }

Result<Response> GetOpenApi(Call& /*call*/) {
  static const Response response = [] {
    const std::string yaml(BytesOf("proto/openapi.yaml").value());
    json::value description = ToJson(YAML::Load(yaml));
    description.at("info").as_object()["version"] = GROUNDSWELL_VERSION;
    return JsonResponse(description);
  }();
  return response;
}

}  // namespace groundswell::api
