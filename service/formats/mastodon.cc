#include "formats/mastodon.h"

#include <fmt/core.h>

#include "formats/html.h"

namespace groundswell::formats {
namespace {

// The parser's time grows with the square of a tag's attributes.
constexpr std::size_t kLongestHtml = 64 << 10;

bool IsStatus(Json record) {
  return record["content"].IsString() && record["account"]["acct"].IsString();
}

void AddStatus(Json status, std::string_view id, BatchBuilder& out) {
  const Json original = status["reblog"].Or(status);
  const std::string_view html = original["content"].Text();
  if (html.size() > kLongestHtml) {
    return out.Skip(Fate::kTooLarge, fmt::format("its HTML is over {} bytes", kLongestHtml));
  }
  std::string text(original["spoiler_text"].Text());
  if (!text.empty()) text += '\n';
  text += HtmlToText(html);
  if (!simdjson::validate_utf8(text)) return out.Skip(Fate::kInvalidUtf8, "its HTML is not UTF-8");
  out.AddPost({.id = id,
               .text = text,
               .author = status["account"]["acct"].Text(),
               .lang = original["language"].Text(),
               .url = original["url"].Or(original["uri"]).Text(),
               .time = status["created_at"].AsTime(),
               .repost = status["reblog"].IsObject()});
}

// A stream's deletes name only the server's own id, so that is the id of its posts too.
void DecodeFrame(std::string_view event, Json payload, BatchBuilder& out) {
  std::string digits;
  if (event == "delete") return out.AddDelete(payload.TextOrNumber(digits), std::nullopt);
  if (event != "update") return out.Skip(Fate::kControl);
  thread_local JsonParser parser;
  Json status = payload;
  if ((payload.IsString() && parser.Parse(payload.Text(), status) != simdjson::SUCCESS) ||
      !IsStatus(status)) {
    return out.Skip(Fate::kMalformed, "its payload is not a Mastodon status");
  }
  AddStatus(status, status["id"].Or(status["uri"]).TextOrNumber(digits), out);
}

}  // namespace

bool DecodeMastodon(Json record, BatchBuilder& out) {
  if (IsStatus(record)) {
    std::string digits;
    AddStatus(record, record["uri"].Or(record["id"]).TextOrNumber(digits), out);
    return true;
  }
  const Json payload = record["payload"];
  const bool is_frame = record["event"].IsString() &&
                        (payload.IsString() || IsStatus(payload) || record["stream"].IsArray());
  if (is_frame) DecodeFrame(record["event"].Text(), payload, out);
  return is_frame;
}

}  // namespace groundswell::formats
