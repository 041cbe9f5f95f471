#include "ingest/formats/flat.h"

#include <absl/strings/ascii.h>

#include <algorithm>

namespace groundswell::ingest {
namespace {

bool IsScalar(Json value) { return value.IsString() || value.IsNumber(); }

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
  if (const Json id = record["delete"]; IsScalar(id)) {
    out.AddDelete(id.TextOrNumber(buffer), NativeTime(record["time"], hints).time);
    return true;
  }
  if (const Json author = record["reinstate"]; IsScalar(author)) {
    out.AddReinstate(author.TextOrNumber(buffer), NativeTime(record["time"], hints).time);
    return true;
  }
  if (const Json author = record["takedown"]; IsScalar(author)) {
    out.AddTakedown(author.TextOrNumber(buffer), NativeTime(record["time"], hints).time);
    return true;
  }
  return false;
}

// A name that the user gave is matched as a table's would be.
Json GivenMember(Json record, std::string_view name) {
  Json found = record.At(name);
  if (found) return found;
  const std::string plain = PlainName(name);
  record.ForEachMember([&](std::string_view key, Json value) {
    if (!found && PlainName(key) == plain) found = value;
  });
  return found;
}

// Notes the members that have usual names. An author may be an object, and so may a retweet's
// original.
void FindUsualMembers(Json record, UsualNames& names, ByField<Json>& values) {
  record.ForEachMember([&](std::string_view key, Json value) {
    if (value.IsObject() && (PlainName(key) == "author" || PlainName(key) == "user")) {
      const Json handle =
          value["username"].Or(value["screen_name"]).Or(value["handle"]).Or(value["name"]);
      if (IsScalar(handle) && names.Offer("handle")) values[Field::kHandle] = handle;
      value = value["id"];
    } else if (value.IsObject() && PlainName(key).starts_with("retweeted")) {
      value = value["id_str"].Or(value["id"]);
    }
    if (!IsScalar(value) && !value.AsBool().has_value()) return;
    if (const auto field = names.Offer(key)) values[*field] = value;
  });
}

}  // namespace

bool DecodeNative(Json record, const Options& options, BatchBuilder& out) {
  std::string id_digits;
  std::string author_digits;
  std::string reply_digits;
  std::string repost_digits;
  std::string repost_author_digits;
  Json time;
  Json edited;
  Post post;
  bool has_text = false;
  bool foreign = false;
  record.ForEachMember([&](std::string_view key, Json value) {
    if (key == "id") {
      post.id = value.TextOrNumber(id_digits);
    } else if (key == "text") {
      has_text = value.IsString();
      post.text = value.Text();
    } else if (key == "time") {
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
    } else if (key == "replaces") {
      post.replaces = value.Text();
    } else if (key == "edit" && IsScalar(value)) {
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

bool HasUsual(Json record, Field field) {
  UsualNames names({});
  ByField<Json> values{};
  FindUsualMembers(record, names, values);
  return IsScalar(values[field]);
}

bool DecodeFlat(Json record, const Options& options, BatchBuilder& out) {
  const auto given = GivenNames(options);
  UsualNames names(given);
  ByField<Json> values{};
  FindUsualMembers(record, names, values);
  ByField<std::string> digits{};
  Cells cells{};
  for (std::size_t field = 0; field < kFieldCount; ++field) {
    if (!given[field].empty()) values[field] = GivenMember(record, given[field]);
    cells[field] = values[field].TextOrNumber(digits[field]);
  }
  if (!values[Field::kText].IsString()) {
    if (!values[Field::kTitle].IsString()) return false;
    cells[Field::kText] = {};
  }
  if (values[Field::kRepost].AsBool() == true) cells[Field::kRepost] = "true";
  if (const TimeReading reading = TimeOf(cells, options.times); reading.problem.empty()) {
    std::string buffer;
    out.AddPost(PostOf(cells, reading.time, buffer));
  } else {
    out.Skip(Fate::kBadTime, reading.problem);
  }
  return true;
}

}  // namespace groundswell::ingest
