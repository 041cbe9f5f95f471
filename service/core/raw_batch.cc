#include "core/raw_batch.h"

#include <algorithm>

namespace groundswell {

void RawBatch::Append(Offset offset, std::optional<Time> logged, std::string_view record) {
  record = record.substr(0, kLargestRecord + 1);
  records.push_back({offset, logged, static_cast<std::uint32_t>(bytes.size()),
                     static_cast<std::uint32_t>(record.size())});
  bytes += record;
}

void RawBatch::Append(Offset offset, std::optional<Time> logged, const Parsed& parsed) {
  RawRecord& record = records.emplace_back(RawRecord{offset, logged});
  record.begin = static_cast<std::uint32_t>(bytes.size());
  record.fields = static_cast<std::uint32_t>(fields.size());
  Fields& added = fields.emplace_back(Fields{parsed.fate, parsed.post.repost, parsed.post.time});
  for (std::size_t i = 0; i < kPostStrings.size(); ++i) {
    const std::string_view text = parsed.post.*kPostStrings[i];
    added.sizes[i] = static_cast<std::uint32_t>(text.size());
    if (!text.empty()) bytes += text;
  }
  bytes += parsed.reason;
  record.size = static_cast<std::uint32_t>(bytes.size()) - record.begin;
}

RawContent RawBatch::ContentOf(const RawRecord& record) const {
  std::string_view rest = BytesOf(record);
  if (record.fields == RawRecord::kNoFields) return rest;
  const Fields& own = fields[record.fields];
  Parsed parsed{.fate = own.fate, .post = {.time = own.time, .repost = own.repost}};
  for (std::size_t i = 0; i < kPostStrings.size(); ++i) {
    parsed.post.*kPostStrings[i] = rest.substr(0, own.sizes[i]);
    rest.remove_prefix(own.sizes[i]);
  }
  parsed.reason = rest;
  return parsed;
}

void AppendBounded(std::string& record, std::string_view bytes) {
  constexpr std::size_t kMost = RawBatch::kLargestRecord + 2;  // Too large even without a '\r'.
  record += bytes.substr(0, kMost - std::min(record.size(), kMost));
}

void Append(Offset offset, const RawContent& content, RawBatch& batch) {
  std::visit([&](const auto& each) { batch.Append(offset, std::nullopt, each); }, content);
}

}  // namespace groundswell
