#include "ingest/reading.h"

#include <fmt/core.h>

#include <ostream>

#include "ingest/decoder.h"
#include "ingest/framing/splitter.h"

namespace groundswell::ingest {

void PrintTo(const Seen& seen, std::ostream* out) {
  *out << fmt::format(
      "{} id={} text={} time={} author={} handle={} lang={} url={} label={} repost={} reply_to={} "
      "repost_of={}",
      Name(seen.fate), seen.id, seen.text, seen.time, seen.author, seen.handle, seen.lang, seen.url,
      seen.label, seen.repost, seen.reply_to, seen.repost_of);
}

std::vector<Seen> SeenIn(const RecordBatch& batch) {
  std::vector<Seen> all;
  for (const Record& record : batch.records) {
    const Post& post = record.post;
    all.push_back({record.fate, std::string(post.id),
                   std::string(IsRejection(record.fate) ? record.rejected->reason : post.text),
                   post.time ? FormatTime(*post.time) : "", std::string(post.author),
                   std::string(post.handle), std::string(post.lang), std::string(post.url),
                   std::string(post.label), post.repost, std::string(post.reply_to),
                   std::string(post.repost_of)});
  }
  return all;
}

std::vector<Seen> DecodeAll(const std::vector<std::string>& records, const Options& options) {
  RawBatch raw;
  for (const std::string& record : records)
    raw.Append({std::ssize(raw.records) + 1}, std::nullopt, record);
  return SeenIn(Decode(std::move(raw), options));
}

Seen DecodeOne(const std::string& record, const Options& options) {
  const std::vector<Seen> all = DecodeAll({record}, options);
  CHECK(all.size() == 1);
  return all.front();
}

Split SplitAll(std::string_view bytes, const Options& options, Layout likely, std::size_t block) {
  Split split;
  RawBatch raw;
  Splitter splitter(options, likely, [&](std::int64_t number, const RawContent& record) {
    split.numbers.push_back(number);
    Append({number}, record, raw);
  });
  Status status;
  for (std::size_t at = 0; at < bytes.size() && status.ok(); at += block)
    status = splitter.Add(bytes.substr(at, block));
  if (status.ok()) status = splitter.Finish();
  if (!status.ok()) split.error = status.error().message;
  if (!raw.records.empty()) split.records = SeenIn(Decode(std::move(raw), options));
  return split;
}

std::vector<std::string> Texts(const std::vector<Seen>& records) {
  std::vector<std::string> texts;
  texts.reserve(records.size());
  for (const Seen& seen : records) {
    texts.push_back(seen.fate == Fate::kAccepted ? seen.text
                                                 : fmt::format("<{}>", Name(seen.fate)));
  }
  return texts;
}

}  // namespace groundswell::ingest
