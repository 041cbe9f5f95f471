#include "ingest/formats/mastodon.h"

#include <fmt/core.h>

#include "ingest/formats/html.h"
#include "ingest/wording.h"

namespace groundswell::ingest {
namespace {

bool IsStatus(Json record) {
  return record["content"].IsString() && record["account"]["acct"].IsString();
}

// A server leaves its own name out of `acct`, so its accounts would pass for another's.
std::string AuthorOf(Json account) {
  const std::string_view name = account["acct"].Text();
  std::string_view host = account["url"].Text();
  const std::size_t slashes = host.find("//");
  if (name.find('@') != std::string_view::npos || slashes == std::string_view::npos)
    return std::string(name);
  host.remove_prefix(slashes + 2);
  return fmt::format("{}@{}", name, host.substr(0, host.find('/')));
}

// A user's own streams and timelines also hold what was meant for few.
bool IsPrivate(Json status) {
  const std::string_view visibility = status["visibility"].Text();
  return visibility == "private" || visibility == "direct";
}

Json QuotedBy(Json status) {
  const Json quoted = status["quote"]["quoted_status"].Or(status["quote"]);
  return IsStatus(quoted) && !IsPrivate(quoted) && quoted["content"].Text().size() <= kLongestHtml
             ? quoted
             : Json();
}

std::string TextOf(Json status) {
  std::string text(status["spoiler_text"].Text());
  if (!text.empty()) text += '\n';
  text += HtmlToText(status["content"].Text());
  status["media_attachments"].ForEachItem(
      [&text](Json each) { AppendOwn(each["description"].Text(), text); });
  AppendBorrowed({status["card"]["title"].Text(), status["card"]["description"].Text()}, text);
  if (const Json quoted = QuotedBy(status))
    AppendBorrowed({HtmlToText(quoted["content"].Text())}, text);
  return text;
}

void AddStatus(Json status, bool is_edit, BatchBuilder& out) {
  if (IsPrivate(status)) return out.Skip(Fate::kControl);
  const Json original = status["reblog"].Or(status);
  const std::string_view html = original["content"].Text();
  if (html.size() > kLongestHtml) {
    return out.Skip(Fate::kTooLarge, fmt::format("its HTML is over {} bytes", kLongestHtml));
  }
  const std::string text = TextOf(original);
  if (!simdjson::validate_utf8(text)) return out.Skip(Fate::kInvalidUtf8, "its HTML is not UTF-8");
  // A delete names only the server's own id, however the status came.
  std::string digits;
  if (is_edit)
    return out.AddEdit(status["id"].Or(status["uri"]).TextOrNumber(digits), text, std::nullopt);
  if (text.empty() && original["media_attachments"].First()) return out.Skip(Fate::kControl);
  std::string parent_digits;
  std::string boosted_digits;
  std::string quoted_digits;
  const Json boosted = status["reblog"];
  const Json quoted = QuotedBy(original);
  out.AddPost({.id = status["id"].Or(status["uri"]).TextOrNumber(digits),
               .text = text,
               .author = AuthorOf(status["account"]),
               .handle = status["account"]["acct"].Text(),
               .lang = original["language"].Text(),
               .url = original["url"].Or(original["uri"]).Text(),
               .reply_to = status["in_reply_to_id"].TextOrNumber(parent_digits),
               .repost_of = boosted["id"].Or(boosted["uri"]).TextOrNumber(boosted_digits),
               .quote_of = quoted["id"].TextOrNumber(quoted_digits),
               .repost_author = AuthorOf(boosted.Or(quoted)["account"]),
               .time = status["created_at"].AsTime(),
               .repost = boosted.IsObject()});
}

void DecodeFrame(std::string_view event, Json payload, BatchBuilder& out) {
  std::string digits;
  if (event == "delete") return out.AddDelete(payload.TextOrNumber(digits), std::nullopt);
  if (event != "update" && event != "status.update") return out.Skip(Fate::kControl);
  thread_local JsonParser parser;
  Json status = payload;
  if ((payload.IsString() && parser.Parse(payload.Text(), status) != simdjson::SUCCESS) ||
      !IsStatus(status)) {
    return out.Skip(Fate::kMalformed, "its payload is not a Mastodon status");
  }
  AddStatus(status, event != "update", out);
}

}  // namespace

bool DecodeMastodon(Json record, BatchBuilder& out) {
  if (IsStatus(record)) {
    AddStatus(record, /*is_edit=*/false, out);
    return true;
  }
  const Json payload = record["payload"];
  const bool is_frame = record["event"].IsString() &&
                        (payload.IsString() || IsStatus(payload) || record["stream"].IsArray());
  if (is_frame) DecodeFrame(record["event"].Text(), payload, out);
  return is_frame;
}

}  // namespace groundswell::ingest
