#include "ingest/pages.h"

#include <algorithm>

#include "ingest/formats/flat.h"

namespace groundswell::ingest {
namespace {

// In order of preference.
constexpr std::string_view kNames[] = {
    "data",     "posts",   "statuses",     "tweets",         "messages",     "items",
    "results",  "records", "children",     "tweet",          "post",         "payload",
    "feed",     "hits",    "result",       "result_content", "chunk_result", "documents",
    "response", "message", "channel_post", "comments"};
constexpr int kDeepestList = 4;  // Telegram has its messages under chats, list and each chat.

bool Has(Json record, Field field) { return !FieldOf(record, field).empty(); }
bool HasAuthor(Json record) { return Has(record, Field::kAuthor) || Has(record, Field::kHandle); }

Json UnderUsualName(Json record) {
  for (const std::string_view key : kNames) {
    if (const Json inner = record[key]; inner.IsObject() || inner.First().IsObject()) return inner;
  }
  return {};
}

// It looks at the first few of each list, so it takes no longer than the record is wide.
bool HoldsPosts(Json value, int depth) {
  constexpr int kItemsTried = 3;
  if (depth == 0) return false;
  bool holds = false;
  int items = 0;
  value.ForEachItem([&](Json item) {
    if (holds || !item.IsObject()) return;
    holds = item["messages"].IsArray() ||
            (items++ < kItemsTried && (Has(item, Field::kText) || HoldsPosts(item, depth - 1)));
  });
  value.ForEachMember([&](std::string_view key, Json member) {
    holds = holds || (key != "errors" && HoldsPosts(member, depth - 1));
  });
  return holds;
}

}  // namespace

bool IsNameOfPosts(std::string_view member) {
  return member == "list" || std::ranges::count(kNames, member) > 0;
}

std::vector<Json> PostsIn(Json record) {
  if (const Json inner = UnderUsualName(record)) return {inner};
  std::vector<Json> found;
  record.ForEachMember([&found](std::string_view key, Json member) {
    if (key != "errors" && key != "error" && HoldsPosts(member, kDeepestList))
      found.push_back(member);
  });
  return found;
}

bool IsPage(Json record) {
  const Json inner = UnderUsualName(record);
  return inner && !record["text"] && !HasAuthor(record) &&
         (Has(inner.First().Or(inner), Field::kText) || IsPage(inner));
}

bool IsRefusal(Json record) {
  bool refuses = false;
  record.ForEachMember([&refuses](std::string_view key, Json value) {
    const bool is_code = key == "code" || key == "status" || key == "statusCode" ||
                         key == "status_code" || key == "error_code";
    const bool is_filled = value.IsObject() || value.First() || !value.Text().empty() ||
                           value.AsCount() > 0 || value.AsBool() == true;
    refuses = refuses || ((key == "error" || key == "errors") && is_filled) ||
              (is_code &&
               (value.AsCount() >= 400 || value.Text() == "error" || value.Text() == "fail")) ||
              ((key == "ok" || key == "success") && value.AsBool() == false) ||
              key == "retry_after" || key == "documentation_url";
  });
  const bool is_discords = record["code"].IsNumber() && record["message"].IsString();
  return (refuses || is_discords) && !record["text"] && !Has(record, Field::kId) &&
         !HasAuthor(record) && !UnderUsualName(record);
}

}  // namespace groundswell::ingest
