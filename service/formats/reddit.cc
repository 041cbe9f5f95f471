#include "formats/reddit.h"

#include "formats/fields.h"

namespace groundswell::formats {

bool DecodeReddit(Json record, BatchBuilder& out) {
  const Json text = record["title"].Or(record["body"]);
  if (!text.IsString() || !record["subreddit"] || !record["created_utc"]) return false;
  const auto time = record["created_utc"].AsTime();
  if (!time) return false;
  const std::string_view permalink = record["permalink"].Text();
  const std::string url =
      std::string(permalink.starts_with('/') ? "https://www.reddit.com" : "").append(permalink);
  Cells cells{};
  cells[Field::kId] = record["id"].Text();
  cells[Field::kText] = text.Text();
  cells[Field::kMoreText] = record["selftext"].Text();
  cells[Field::kAuthor] = record["author"].Text();
  cells[Field::kUrl] = url;
  std::string buffer;
  Post post = PostOf(cells, time, buffer);
  std::string plain(post.text);
  UnescapeMarkup(plain);
  post.text = plain;
  post.repost = record["crosspost_parent"].IsString();
  out.AddPost(post);
  return true;
}

}  // namespace groundswell::formats
