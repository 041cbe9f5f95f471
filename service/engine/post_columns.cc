#include "engine/post_columns.h"

#include <algorithm>
#include <utility>

#include "core/columns.h"
#include "proto/engine.pb.h"

namespace groundswell::engine {

Example PostColumns::Row::ToExample() const {
  const auto& [id, name, handle, url, text, ties] = strings;
  return {.key = key,
          .author_key = author,
          .time = time,
          .id = std::string(id),
          .text = std::string(text),
          .author = std::string(name),
          .handle = std::string(handle),
          .url = std::string(url),
          .ties = std::string(ties),
          .edited = edited};
}

PostColumns PostColumns::SizedLike(const PostColumns& other) {
  PostColumns columns;
  columns.keys_.reserve(other.size());
  columns.authors_.reserve(other.size());
  columns.times_.reserve(other.size());
  columns.ends_.reserve(other.ends_.size());
  columns.bytes_.reserve(other.bytes_.size() + other.bytes_.size() / 8);
  return columns;
}

void PostColumns::Add(const Row& row) {
  for (const std::string_view part : row.strings) {
    if (!part.empty()) bytes_ += part;
    ends_.push_back(bytes_.size());
  }
  if (row.edited) edited_.push_back(size());
  keys_.push_back(row.key.value);
  authors_.push_back(row.author.value);
  times_.push_back(ToMillis(row.time));
}

PostColumns::Row PostColumns::operator[](std::size_t index) const {
  Row row{.key = {keys_[index]}, .author = {authors_[index]}, .time = FromMillis(times_[index])};
  std::size_t at = index * kStrings;
  for (std::string_view& part : row.strings) {
    const std::size_t begin = at == 0 ? 0 : ends_[at - 1];
    part = {bytes_.data() + begin, ends_[at++] - begin};
  }
  row.edited = std::ranges::binary_search(edited_, index);
  return row;
}

void PostColumns::Save(proto::PostColumns& out) const {
  out.mutable_key()->Add(keys_.begin(), keys_.end());
  out.mutable_author_key()->Add(authors_.begin(), authors_.end());
  out.mutable_time()->Add(times_.begin(), times_.end());
  out.mutable_end()->Add(ends_.begin(), ends_.end());
  out.mutable_edited()->Add(edited_.begin(), edited_.end());
  out.set_bytes(bytes_);
}

bool PostColumns::Restore(const proto::PostColumns& saved) {
  keys_.assign(saved.key().begin(), saved.key().end());
  authors_.assign(saved.author_key().begin(), saved.author_key().end());
  times_.assign(saved.time().begin(), saved.time().end());
  const bool has_ties = std::cmp_not_equal(saved.end_size(), size() * (kStrings - 1));
  ends_.clear();
  for (const std::uint32_t end : saved.end()) {
    ends_.push_back(end);
    if (!has_ties && ends_.size() % kStrings == kStrings - 1) ends_.push_back(end);
  }
  edited_.assign(saved.edited().begin(), saved.edited().end());
  bytes_ = saved.bytes();
  return SameSize(keys_, authors_, times_) && ends_.size() == size() * kStrings &&
         std::ranges::is_sorted(ends_) && (ends_.empty() ? 0 : ends_.back()) == bytes_.size();
}

}  // namespace groundswell::engine
