#include "ingest/formats/native.h"

#include <absl/strings/ascii.h>

#include <algorithm>

#include "ingest/fields.h"

namespace groundswell::ingest {
namespace {

bool DecodeRejection(Json record, BatchBuilder& out) {
  constexpr std::size_t kLongestReason = 200;
  const auto* const name = std::ranges::find(kFateNames, record["rejected"].Text());
  const auto fate = static_cast<Fate>(name - kFateNames.begin());
  const std::string_view reason = record["reason"].Text().substr(0, kLongestReason);
  if (name == kFateNames.end() || !IsRejection(fate) ||
      !std::ranges::all_of(reason, absl::ascii_isprint)) {
    return false;
  }
  out.Skip(fate, reason);
  return true;
}

TimeReading NativeTime(Json written, const TimeHints& hints) {
  if (!written || (written.IsString() && written.Text().empty())) return {};
  std::string buffer;
  return ReadTime(written.TextOrNumber(buffer), hints);
}

// A time that cannot be read does not stop an erasure.
bool DecodeErasure(Json record, const TimeHints& hints, BatchBuilder& out) {
  std::string buffer;
  if (const Json id = record["delete"]; id.IsScalar()) {
    out.AddDelete(id.TextOrNumber(buffer), NativeTime(record["time"], hints).time);
    return true;
  }
  if (const Json author = record["reinstate"]; author.IsScalar()) {
    out.AddReinstate(author.TextOrNumber(buffer), NativeTime(record["time"], hints).time);
    return true;
  }
  if (const Json author = record["takedown"]; author.IsScalar()) {
    out.AddTakedown(author.TextOrNumber(buffer), NativeTime(record["time"], hints).time);
    return true;
  }
  return false;
}

}  // namespace

bool DecodeNative(Json record, const Options& options, BatchBuilder& out) {
  std::string id_digits;
  std::string author_digits;
  std::string reply_digits;
  std::string repost_digits;
  std::string quote_digits;
  std::string repost_author_digits;
  Json time;
  Json edited;
  Post post;
  bool has_text = false;
  bool foreign = false;
  record.ForEachMember([&](std::string_view key, Json value) {
    if (key == "id" && !value.IsObject()) {
      post.id = value.TextOrNumber(id_digits);
    } else if (key == "text") {
      has_text = value.IsString();
      post.text = value.Text();
    } else if (key == "time" && !value.IsObject()) {
      time = value;
    } else if (key == "author" && !value.IsObject()) {
      post.author = value.TextOrNumber(author_digits);
    } else if (key == "lang") {
      post.lang = value.Text();
    } else if (key == "url") {
      post.url = value.Text();
    } else if (key == "handle") {
      post.handle = value.Text();
    } else if (key == "reply_to") {
      post.reply_to = value.TextOrNumber(reply_digits);
    } else if (key == "repost_of") {
      post.repost_of = value.TextOrNumber(repost_digits);
    } else if (key == "repost_author") {
      post.repost_author = value.TextOrNumber(repost_author_digits);
    } else if (key == "quote_of") {
      post.quote_of = value.TextOrNumber(quote_digits);
    } else if (key == "replaces") {
      post.replaces = value.Text();
    } else if (key == "edit" && value.IsScalar()) {
      edited = value;
    } else if (key == "repost" && value.AsBool().has_value()) {
      post.repost = *value.AsBool();
    } else if (key != options.label_field) {
      foreign = true;
    }
  });
  if (!has_text) return DecodeErasure(record, options.times, out) || DecodeRejection(record, out);
  if (foreign) return false;
  if (edited && post.id.empty()) {
    out.AddEdit(edited.TextOrNumber(id_digits), post.text, NativeTime(time, options.times).time);
    return true;
  }
  const TimeReading reading = NativeTime(time, options.times);
  if (!reading.problem.empty()) {
    out.Skip(Fate::kBadTime, reading.problem);
    return true;
  }

  if (IsRounded(id_digits)) post.id = {};

  post.time = reading.time;
  out.AddPost(post);
  return true;
}

}  // namespace groundswell::ingest
