#include "engine/post_texts.h"

#include <algorithm>

#include "formats/stored.h"
#include "models/model.h"
#include "proto/engine.pb.h"

namespace groundswell::engine {
namespace {

// The last chunk may be all but empty.
constexpr std::size_t kChunksKept = models::Model::kRecentPosts / PostTexts::kChunkPosts + 1;

// Cuts between characters.
std::string_view Head(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return text;
  while (bytes > 0 && (static_cast<unsigned char>(text[bytes]) & 0xC0U) == 0x80U) --bytes;
  return text.substr(0, bytes);
}

}  // namespace

PostSeq PostTexts::Add(const Record& record, Time time) {
  if (chunks_.empty() || chunks_.back().keys.size() == kChunkPosts) {
    const std::size_t usual = chunks_.empty() ? 0 : chunks_.back().bytes.size();
    chunks_.emplace_back().bytes.reserve(usual + usual / 8);
  }
  Chunk& chunk = chunks_.back();
  const Post& post = record.post;
  for (const std::string_view part : {post.id, post.author, post.handle, post.url}) {
    if (!part.empty()) chunk.bytes += part;
    chunk.ends.push_back(chunk.bytes.size());
  }
  chunk.bytes += Head(post.text, kLongestText);
  if (post.text.size() > kLongestText) chunk.bytes += "…";
  chunk.ends.push_back(chunk.bytes.size());
  chunk.keys.push_back(record.key.value);
  chunk.authors.push_back(record.author.value);
  chunk.times.push_back(ToMillis(time));
  return {first_seq_ + (chunks_.size() - 1) * kChunkPosts + chunk.keys.size() - 1};
}

void PostTexts::Retire(const Citer& cite) {
  if (chunks_.size() <= kChunksKept) return;
  std::vector<PostSeq> wanted;
  cite(wanted);
  for (const PostSeq seq : wanted) {
    if (seq.value < first_seq_ || seq.value >= first_seq_ + kChunkPosts) continue;
    if (auto example = Find(seq)) cited_.emplace(seq, *std::move(example));
  }
  chunks_.pop_front();
  first_seq_ += kChunkPosts;

  if (cited_.size() < sweep_at_) return;
  std::ranges::sort(wanted);
  std::erase_if(cited_, [&wanted](const auto& entry) {
    return !std::ranges::binary_search(wanted, entry.first);
  });
  sweep_at_ = cited_.size() + std::max(kChunkPosts, cited_.size() / 2);
}

void PostTexts::Erase(Erasure erasure) {
  hidden_.erase(KeyOf(erasure));
  erased_.Insert(KeyOf(erasure));
  // The text must be gone before the erasure is forgotten.
  if (++erasures_since_purge_ >= erased_.capacity() / 2) Purge();
}

bool PostTexts::IsErased(PostKey post, AuthorKey author) const {
  return erased_.size() > 0 && (erased_.Contains(KeyOf({Erasure::Of::kPost, post.value})) ||
                                erased_.Contains(KeyOf({Erasure::Of::kAuthor, author.value})));
}

bool PostTexts::IsHidden(const Example& example) const {
  return hidden_.contains(KeyOf({Erasure::Of::kPost, example.key.value})) ||
         hidden_.contains(KeyOf({Erasure::Of::kAuthor, example.author_key.value})) ||
         IsErased(example.key, example.author_key);
}

std::optional<Example> PostTexts::Find(PostSeq seq) const {
  std::optional<Example> example;
  if (seq.value >= first_seq_) {
    const std::size_t chunk = (seq.value - first_seq_) / kChunkPosts;
    if (chunk < chunks_.size())
      example = Read(chunks_[chunk], (seq.value - first_seq_) % kChunkPosts);
  } else if (const auto found = cited_.find(seq); found != cited_.end()) {
    example = found->second;
  }
  if (example && (example->text.empty() || IsErased(example->key, example->author_key))) {
    return std::nullopt;
  }
  return example;
}

// A post id and an author may be the same string.
std::uint64_t PostTexts::KeyOf(Erasure erasure) {
  return erasure.of == Erasure::Of::kPost ? erasure.key : ~erasure.key;
}

std::optional<Example> PostTexts::Read(const Chunk& chunk, std::size_t index) {
  if (index >= chunk.keys.size()) return std::nullopt;
  const auto part = [&chunk, index](std::size_t which) {
    const std::size_t at = index * kStringsPerPost + which;
    const std::size_t begin = at == 0 ? 0 : chunk.ends[at - 1];
    return chunk.bytes.substr(begin, chunk.ends[at] - begin);
  };
  Example example{.key = {chunk.keys[index]},
                  .author_key = {chunk.authors[index]},
                  .time = FromMillis(chunk.times[index]),
                  .id = part(0),
                  .text = part(4),
                  .author = part(1),
                  .handle = part(2),
                  .url = part(3)};
  const bool zeroed = example.text.find_first_not_of('\0') == std::string::npos;
  return zeroed ? std::nullopt : std::optional(std::move(example));
}

void PostTexts::ZeroErased(const Chunk& chunk, std::string& bytes) const {
  for (std::size_t i = 0; i < chunk.keys.size(); ++i) {
    if (!IsErased({chunk.keys[i]}, {chunk.authors[i]})) continue;
    const std::size_t begin = i == 0 ? 0 : chunk.ends[i * kStringsPerPost - 1];
    std::fill_n(&bytes[begin], chunk.ends[(i + 1) * kStringsPerPost - 1] - begin, '\0');
  }
}

void PostTexts::Purge() {
  for (Chunk& chunk : chunks_) ZeroErased(chunk, chunk.bytes);
  for (auto& [seq, example] : cited_) {
    if (IsErased(example.key, example.author_key)) example.Blank();
  }
  erasures_since_purge_ = 0;
}

void PostTexts::Save(proto::PostTexts& out) const {
  out.set_first_seq(first_seq_);
  for (const Chunk& chunk : chunks_) {
    proto::PostTexts::Chunk& saved = *out.add_chunks();
    saved.mutable_key()->Add(chunk.keys.begin(), chunk.keys.end());
    saved.mutable_author_key()->Add(chunk.authors.begin(), chunk.authors.end());
    saved.mutable_time()->Add(chunk.times.begin(), chunk.times.end());
    saved.mutable_end()->Add(chunk.ends.begin(), chunk.ends.end());
    saved.set_bytes(chunk.bytes);
    ZeroErased(chunk, *saved.mutable_bytes());
  }
  for (const auto& [seq, example] : cited_) {
    out.add_cited_seq(seq.value);
    proto::Example& saved = *out.add_cited();
    if (!IsErased(example.key, example.author_key)) formats::Write(example, saved);
  }
  out.set_sweep_at(sweep_at_);
  erased_.Save(*out.mutable_erased());
  out.set_erasures_since_purge(erasures_since_purge_);
  out.mutable_hidden()->Add(hidden_.begin(), hidden_.end());
  std::ranges::sort(*out.mutable_hidden());
}

Status PostTexts::Restore(const proto::PostTexts& saved) {
  const Error damaged{Code::kDamaged, "the stored example posts are damaged"};
  first_seq_ = saved.first_seq();
  for (const proto::PostTexts::Chunk& each : saved.chunks()) {
    const Chunk& chunk =
        chunks_.emplace_back(Chunk{.keys = {each.key().begin(), each.key().end()},
                                   .authors = {each.author_key().begin(), each.author_key().end()},
                                   .times = {each.time().begin(), each.time().end()},
                                   .ends = {each.end().begin(), each.end().end()},
                                   .bytes = each.bytes()});
    const std::size_t size = chunk.keys.size();
    if (size == 0 || chunk.authors.size() != size || chunk.times.size() != size ||
        chunk.ends.size() != size * kStringsPerPost || !std::ranges::is_sorted(chunk.ends) ||
        chunk.ends.back() != chunk.bytes.size()) {
      return damaged;
    }
  }
  if (saved.cited_size() != saved.cited_seq_size()) return damaged;
  for (int i = 0; i < saved.cited_size(); ++i) {
    cited_.emplace_hint(cited_.end(), PostSeq{saved.cited_seq(i)}, formats::Read(saved.cited(i)));
  }
  sweep_at_ = saved.sweep_at();
  erased_.Restore(saved.erased());
  erasures_since_purge_ = saved.erasures_since_purge();
  hidden_.insert(saved.hidden().begin(), saved.hidden().end());
  return {};
}

}  // namespace groundswell::engine
