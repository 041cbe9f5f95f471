#include "core/erasure.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/hash.h"

namespace groundswell {
namespace {

static_assert(std::endian::native == std::endian::little, "ties are stored as they lie in memory");

// A number or a DID is an id, even if someone has it as a handle.
bool MayBeHandle(std::string_view name) {
  return !std::ranges::all_of(name, absl::ascii_isdigit) && !name.starts_with("did:");
}

}  // namespace

Erasure OfHandle(std::string_view handle) {
  std::string name = handle.starts_with('@') ? "" : "@";
  name += handle;
  absl::AsciiStrToLower(&name);
  return {Erasure::Of::kAuthor, Hash(name)};
}

Erasure WordingOf(PostKey post) { return {Erasure::Of::kPost, Hash(post.value, 1)}; }

absl::InlinedVector<Erasure, 2> ErasuresOf(const Record& amendment) {
  if (amendment.fate == Fate::kDelete) return {{Erasure::Of::kPost, amendment.key.value}};
  const Erasure by_id{Erasure::Of::kAuthor, amendment.author.value};
  const Erasure by_handle = OfHandle(amendment.post.author);
  if (!MayBeHandle(amendment.post.author) || by_handle == by_id) return {by_id};
  return {by_id, by_handle};
}

std::string TiesOf(const Post& post) {
  std::string ties;
  const auto tie = [&ties](Erasure erasure) {
    const Mark mark = MarkOf(erasure);
    ties.append(reinterpret_cast<const char*>(&mark), sizeof mark);
  };
  if (!post.repost_of.empty()) {
    tie({Erasure::Of::kPost, Hash(post.repost_of)});
    tie(WordingOf({Hash(post.repost_of)}));
  }
  if (!post.quote_of.empty()) tie({Erasure::Of::kPost, Hash(post.quote_of)});
  if (!post.repost_author.empty()) tie({Erasure::Of::kAuthor, Hash(post.repost_author)});
  if (MayBeHandle(post.repost_author)) tie(OfHandle(post.repost_author));
  if (post.text.starts_with("RT @"))
    tie(OfHandle(post.text.substr(3, post.text.find_first_of(": ", 3) - 3)));
  if (post.replaces.empty()) return ties;
  for (const absl::string_view id : absl::StrSplit(std::string(post.replaces), ' '))
    tie({Erasure::Of::kPost, Hash(std::string_view(id.data(), id.size()))});
  return ties;
}

Marks MarksOf(const Provenance& post) {
  Marks marks = {MarkOf({Erasure::Of::kPost, post.key.value}), MarkOf(WordingOf(post.key)),
                 MarkOf({Erasure::Of::kAuthor, post.author.value})};
  if (!post.name.empty()) marks.push_back(MarkOf(OfHandle(post.name)));
  for (std::size_t at = 0; at + sizeof(Mark) <= post.ties.size(); at += sizeof(Mark))
    std::memcpy(&marks.emplace_back(), post.ties.data() + at, sizeof(Mark));
  return marks;
}

}  // namespace groundswell
