#include "formats/flat.h"

#include <limits>

#include "formats/fields.h"

namespace groundswell::formats {
namespace {

class Fields {
 public:
  Json& operator[](Field field) { return values_[static_cast<std::size_t>(field)]; }

  void AddPostTo(BatchBuilder& out, bool repost) {
    Fields& self = *this;
    if (!self[Field::kText].IsString()) return out.Skip(Fate::kNoText, "it has no text field");
    const Json written = self[Field::kTime];
    const bool has_time = written && !(written.IsString() && written.Text().empty());
    const auto time = has_time ? written.AsTime() : std::nullopt;
    if (has_time && !time) return out.Skip(Fate::kBadTime, "its time is in no known spelling");
    std::string id;
    std::string author;
    out.AddPost({.id = self[Field::kId].TextOrNumber(id),
                 .text = self[Field::kText].Text(),
                 .author = self[Field::kAuthor].TextOrNumber(author),
                 .lang = self[Field::kLang].Text(),
                 .url = self[Field::kUrl].Text(),
                 .time = time,
                 .repost = repost});
  }

 private:
  std::array<Json, kFieldCount> values_;
};

bool DecodeErasure(Json record, BatchBuilder& out) {
  const auto is_name = [](Json value) { return value.IsString() || value.IsNumber(); };
  std::string buffer;
  if (const Json id = record["delete"]; is_name(id)) {
    out.AddDelete(id.TextOrNumber(buffer), record["time"].AsTime());
    return true;
  }
  if (const Json author = record["takedown"]; is_name(author)) {
    out.AddTakedown(author.TextOrNumber(buffer), record["time"].AsTime());
    return true;
  }
  return false;
}

}  // namespace

bool DecodeNative(Json record, BatchBuilder& out) {
  Fields fields;
  bool repost = false;
  bool foreign = false;
  record.ForEachMember([&](std::string_view key, Json value) {
    if (key == "id") {
      fields[Field::kId] = value;
    } else if (key == "text") {
      fields[Field::kText] = value;
    } else if (key == "time") {
      fields[Field::kTime] = value;
    } else if (key == "author" && !value.IsObject()) {
      fields[Field::kAuthor] = value;
    } else if (key == "lang") {
      fields[Field::kLang] = value;
    } else if (key == "url") {
      fields[Field::kUrl] = value;
    } else if (key == "repost") {
      repost = value.AsBool() == true;
    } else {
      foreign = true;
    }
  });
  if (foreign) return !fields[Field::kText] && DecodeErasure(record, out);
  fields.AddPostTo(out, repost);
  return true;
}

void DecodeFlat(Json record, BatchBuilder& out) {
  Fields fields;
  std::array<std::size_t, kFieldCount> ranks{};
  ranks.fill(std::numeric_limits<std::size_t>::max());
  record.ForEachMember([&](std::string_view key, Json value) {
    const auto match = MatchUsualName(key);
    if (!match) return;
    if (match->field == Field::kAuthor && value.IsObject()) {
      value = value["id"].Or(value["username"]).Or(value["name"]);
    }
    std::size_t& rank = ranks[static_cast<std::size_t>(match->field)];
    if (match->rank < rank && (value.IsString() || value.IsNumber())) {
      rank = match->rank;
      fields[match->field] = value;
    }
  });
  fields.AddPostTo(out, record["repost"].AsBool() == true);
}

}  // namespace groundswell::formats
