#include "api/response.h"

#include <unicode/unistr.h>

#include "codec/json.h"

namespace groundswell::api {
namespace {

std::string_view TitleOf(int status) {
  static const std::map<int, std::string_view> titles = {
      {400, "Bad Request"},        {401, "Unauthorized"},
      {403, "Forbidden"},          {404, "Not Found"},
      {405, "Method Not Allowed"}, {409, "Conflict"},
      {413, "Content Too Large"},  {415, "Unsupported Media Type"},
      {429, "Too Many Requests"},  {431, "Request Header Fields Too Large"},
      {503, "Service Unavailable"}};
  return titles.at(status);
}

// A refusal may quote the request, whose bytes can be anything, and JSON must be UTF-8.
std::string ValidUtf8(std::string_view bytes) {
  std::string text;
  icu::UnicodeString::fromUTF8(bytes).toUTF8String(text);
  return text;
}

}  // namespace

Response JsonResponse(const boost::json::value& body, int status) {
  return {
      .status = status, .content_type = "application/json", .body = codec::Serialise(body) + "\n"};
}

Response Problem(int status, std::string_view detail) {
  Response response = JsonResponse({{"type", "about:blank"},
                                    {"title", TitleOf(status)},
                                    {"status", status},
                                    {"detail", ValidUtf8(detail)}},
                                   status);
  response.content_type = "application/problem+json";
  if (status == 429 || status == 503) response.headers.emplace_back("Retry-After", "1");
  return response;
}

Response Problem(const Error& error) {
  switch (error.code) {
    case Code::kInvalidConfig:
    case Code::kInvalidInput:
      return Problem(400, error.message);
    case Code::kNotFound:
      return Problem(404, error.message);
    case Code::kConflict:
      return Problem(409, error.message);
    case Code::kBusy:
      return Problem(429, error.message);
    default:
      return Problem(503, error.message);
  }
}

}  // namespace groundswell::api
