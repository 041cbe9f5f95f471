#include "ingest/formats/any_json.h"

#include <fmt/core.h>

#include <array>
#include <optional>
#include <utility>

#include "ingest/envelopes.h"
#include "ingest/formats/bluesky.h"
#include "ingest/formats/flat.h"
#include "ingest/formats/mastodon.h"
#include "ingest/formats/native.h"
#include "ingest/formats/reddit.h"
#include "ingest/formats/twitter.h"
#include "ingest/pages.h"

namespace groundswell::ingest {
namespace {

constexpr std::size_t kDeepestStrings = 3;  // Of JSON, one inside another.

class Reader {
 public:
  Reader(const Options& options, BatchBuilder& out) : options_(options), out_(out) {}

  void Read(Json value) {
    if (value.First().IsObject()) return ReadList(value);
    // Fluent Bit has the time before each record.
    if (value.First().IsNumber() && value.Second().IsObject()) return Read(value.Second());
    if (!value.IsObject()) return out_.Skip(Fate::kMalformed, "it is not a JSON object");
    if (!ReadPost(value)) ReadPage(value);
  }

 private:
  void ReadList(Json list) {
    out_.envelope().id = {};
    const Envelope outer = out_.envelope();
    list.ForEachItem([&](Json item) {
      out_.envelope() = outer;
      if (out_.AdmitsItem()) Read(item);
    });
  }

  bool ReadPost(Json record) {
    if (std::string buffer; !options_.label_field.empty())
      out_.SetLabel(record.At(options_.label_field).TextOrNumber(buffer));
    if (DecodeNative(record, options_, out_)) return true;
    const bool mapped = !options_.text_field.empty();
    if (mapped && DecodeFlat(record, ExportOf(record), options_, out_)) return true;
    // A Mastodon frame has a string of JSON too, and a CloudEvent's data is no page of X's.
    if (DecodeMastodon(record, out_)) return true;
    if (const auto opened = OpenEnvelope(record, options_)) {
      ReadEnvelope(*opened);
      return true;
    }
    return DecodeTwitter(record, out_) || DecodeBluesky(record, out_) ||
           DecodeReddit(record, out_) || (!mapped && ReadFlat(record));
  }

  bool ReadFlat(Json record) {
    if (IsRefusal(record)) {
      out_.Skip(Fate::kControl);
      return true;
    }
    const Export* const known = ExportOf(record);
    const bool is_page = known == nullptr ? IsPage(record) : known->is_page;
    const bool is_read = !is_page && DecodeFlat(record, known, options_, out_);
    const Json more =
        known == nullptr || known->more_posts.empty() ? Json() : record.At(known->more_posts);
    if (more.First()) ReadList(more);
    return is_read || more.First();
  }

  void ReadPage(Json record) {
    const std::vector<Json> lists = PostsIn(record);
    std::string digits;
    if (record["messages"].IsArray()) out_.envelope().channel = record["id"].TextOrNumber(digits);
    const Envelope outer = out_.envelope();
    for (const Json list : lists) {
      out_.envelope() = outer;
      Read(list);
    }
    if (!lists.empty()) return;
    if (IsTwitterNotice(record) || record["messages"].IsArray()) return out_.Skip(Fate::kControl);
    out_.Skip(Fate::kNoText, options_.text_field.empty()
                                 ? "it has no text field; name one with --text-field"
                                 : fmt::format("it has no text under '{}'", options_.text_field));
  }

  void ReadEnvelope(const Opened& opened) {
    if (opened.fate == Fate::kDelete) return out_.AddDelete(opened.id, opened.time);
    if (opened.fate == Fate::kControl) return out_.Skip(Fate::kControl);
    Envelope& envelope = out_.envelope();
    if (opened.action != Envelope::Action::kPost) envelope.action = opened.action;
    if (!opened.id.empty()) envelope.id = opened.id;
    if (opened.time) envelope.time = opened.time;
    envelope.is_row = envelope.is_row || opened.is_row;
    if (!opened.json.empty()) return ReadString(opened.json);
    IsJsonText(opened.inside) ? ReadString(opened.inside.Text()) : Read(opened.inside);
  }

  void ReadString(std::string_view json) {
    thread_local std::array<std::optional<JsonParser>, kDeepestStrings> parsers;
    if (strings_ == parsers.size()) return out_.Skip(Fate::kTooDeep, "it has too many envelopes");
    std::optional<JsonParser>& parser = parsers[strings_];
    if (!parser) parser.emplace();
    Json inside;
    if (parser->Parse(json, inside) != simdjson::SUCCESS)
      return out_.Skip(Fate::kMalformed, "the string in its envelope is not valid JSON");
    ++strings_;
    Read(inside);
    --strings_;
  }

  const Options& options_;
  BatchBuilder& out_;
  std::size_t strings_ = 0;  // That are being read.
};

}  // namespace

void DecodeJson(Json value, const Options& options, BatchBuilder& out) {
  Reader(options, out).Read(value);
}

}  // namespace groundswell::ingest
