#include "ingest/formats/flat.h"

#include <algorithm>

namespace groundswell::ingest {
namespace {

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
    if (value.IsObject() && key == "_id") return;  // Mongo's counts only where there is no other.
    value = value.Unwrapped();
    if (value.IsObject() && (PlainName(key) == "author" || PlainName(key) == "user")) {
      const Json handle =
          value["username"].Or(value["screen_name"]).Or(value["handle"]).Or(value["name"]);
      if (handle.IsScalar() && names.Offer("handle")) values[Field::kHandle] = handle;
      value = value["id"].Unwrapped();
    } else if (value.IsObject() && PlainName(key).starts_with("retweeted")) {
      value = value["id_str"].Or(value["id"]);
    }
    const bool is_in_pieces = value.IsArray() && key == "text";
    if (!value.IsScalar() && !value.AsBool().has_value() && !is_in_pieces) return;
    if (const auto field = names.Offer(key)) values[*field] = value;
  });
}

ByField<Json> FindFields(Json record, const Export* known, const Options& options) {
  if (known != nullptr && !known->root.empty() && options.text_field.empty())
    record = record.At(known->root);
  const auto given = GivenNames(options);
  UsualNames names(given);
  ByField<Json> values{};
  FindUsualMembers(record, names, values);
  if (!values[Field::kId] && given[Field::kId].empty())
    values[Field::kId] = record["_id"].Unwrapped();
  for (std::size_t i = 0; known != nullptr && i < known->fields.size(); ++i) {
    const auto& [field, paths] = known->fields[i];
    const auto path = std::ranges::find_if(paths, [record](std::string_view each) {
      const Json value = record.At(each).Unwrapped();
      return value.IsScalar() || value.IsArray();
    });
    if (path != paths.end() && !IsOverruled(field, given))
      values[field] = record.At(*path).Unwrapped();
  }
  for (std::size_t field = 0; field < kFieldCount; ++field) {
    if (!given[field].empty()) values[field] = GivenMember(record, given[field]).Unwrapped();
  }
  return values;
}

// Telegram gives a text with any formatting as a list of strings and of objects that hold one.
std::string_view CellOf(Json value, std::string& buffer) {
  if (!value.IsArray()) return value.TextOrNumber(buffer);
  value.ForEachItem([&buffer](Json piece) {
    buffer += piece["text"].Or(piece).Text();
    if (piece["href"]) buffer.append(" ").append(piece["href"].Text()).append(" ");
  });
  return buffer;
}

bool IsNotice(Json record, const Export& known) {
  const auto& [name, values] = known.notices;
  return !name.empty() && std::ranges::count(values, record[name].Text()) > 0;
}

}  // namespace

const Export* ExportOf(Json record) {
  bool may_be_known = false;
  record.ForEachMember(
      [&](std::string_view key, Json) { may_be_known = may_be_known || MayBeSign(key); });
  if (!may_be_known) return nullptr;
  return FindExport([record](std::string_view path) { return static_cast<bool>(record.At(path)); });
}

std::string FieldOf(Json record, Field field, const Options& options) {
  std::string buffer;
  return std::string(CellOf(FindFields(record, ExportOf(record), options)[field], buffer));
}

bool DecodeFlat(Json record, const Export* known, const Options& options, BatchBuilder& out) {
  const ByField<Json> values = FindFields(record, known, options);
  ByField<std::string> digits{};
  Cells cells{};
  for (std::size_t field = 0; field < kFieldCount; ++field)
    cells[field] = CellOf(values[field], digits[field]);
  const Json text = values[Field::kText];
  if (text.IsNumber()) cells[Field::kText] = {};
  const bool may_be_wordless =
      known != nullptr && known->may_be_wordless && options.text_field.empty();
  if (!text.IsString() && cells[Field::kText].empty() && !values[Field::kTitle].IsString() &&
      cells[Field::kCard].empty() && !may_be_wordless) {
    return false;
  }
  if (values[Field::kRepost].AsBool() == true) cells[Field::kRepost] = "true";
  if (cells[Field::kChannel].empty() && options.id_field.empty())
    cells[Field::kChannel] = out.envelope().channel;
  if (out.envelope().is_row) cells[Field::kChannel] = {};

  const TimeReading reading = TimeOf(cells, options.times);
  PostBuffers buffers;
  const Post post = PostOf(cells, reading.time, buffers);
  if ((known != nullptr && IsNotice(record, *known)) || (may_be_wordless && post.text.empty())) {
    out.Skip(Fate::kControl);
  } else if (reading.problem.empty()) {
    out.AddPost(post);
  } else {
    out.Skip(Fate::kBadTime, reading.problem);
  }
  return true;
}

}  // namespace groundswell::ingest
