#include "ingest/formats/reddit.h"

#include <array>
#include <charconv>

#include "ingest/fields.h"
#include "ingest/formats/html.h"
#include "ingest/wording.h"

namespace groundswell::ingest {
namespace {

// Submissions and comments are numbered apart, so an id takes its kind, as in Reddit's fullnames.
std::string FullName(Json record) {
  const std::string_view id = record["id"].Text();
  if (id.empty() || id.find('_') != std::string_view::npos) return std::string(id);
  return std::string(record["title"] ? "t3_" : "t1_").append(id);
}

// Some dumps have an id as the number that it spells in base 36.
std::string Spelled(Json id) {
  const auto number = id.IsNumber() ? id.AsCount() : std::nullopt;
  if (!number) return std::string(id.Text());
  std::array<char, 16> digits{};
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), *number, 36).ptr};
}

// Those dumps also leave out the parent's kind, and the parent of a comment on the submission.
std::string ParentOf(Json comment) {
  std::string parent = Spelled(comment["parent_id"]);
  if (parent.find('_') != std::string::npos) return parent;
  std::string submission = Spelled(comment["link_id"]);
  if (submission.starts_with("t3_")) submission.erase(0, 3);
  if (!parent.empty() && parent != submission) return "t1_" + parent;
  return submission.empty() ? "" : "t3_" + submission;
}

void AddThing(Json record, Json text, Time time, BatchBuilder& out) {
  const std::string id = FullName(record);
  const std::string_view permalink = record["permalink"].Text();
  const std::string url =
      std::string(permalink.starts_with('/') ? "https://www.reddit.com" : "").append(permalink);
  Cells cells{};
  cells[Field::kId] = id;
  cells[Field::kText] = text.Text();
  cells[Field::kMoreText] = record["selftext"].Text();
  cells[Field::kAuthor] = record["author"].Text();
  cells[Field::kUrl] = url;
  PostBuffers buffers;
  Post post = PostOf(cells, time, buffers);
  std::string plain(post.text);
  if (record["is_self"].AsBool() == false && !plain.empty()) AppendOwn(record["url"].Text(), plain);
  UnescapeMarkup(plain);
  post.text = plain;
  const std::string parent = ParentOf(record);
  post.reply_to = parent;
  post.repost_of = record["crosspost_parent"].Text();
  out.AddPost(post);
}

}  // namespace

bool DecodeReddit(Json record, BatchBuilder& out) {
  const Json created = record["created_utc"];
  if (!created) {
    // It stands in a thread for the comments that were left out.
    const bool is_more = record["kind"].Text() == "more" && record["data"]["children"].IsArray();
    if (is_more) out.Skip(Fate::kControl);
    return is_more;
  }
  const Json text = record["title"].Or(record["body"]);
  const auto time = created.AsTime();
  if (!record["subreddit"] || !text.IsString() || !time) return false;
  AddThing(record, text, *time, out);
  record["replies"]["data"]["children"].ForEachItem([&out](Json reply) {
    if (out.AdmitsItem() && !DecodeReddit(reply, out) && !DecodeReddit(reply["data"], out))
      out.Skip(Fate::kMalformed, "a reply is not a comment");
  });
  return true;
}

}  // namespace groundswell::ingest
