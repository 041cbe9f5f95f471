#include "engine/post_texts.h"

#include <algorithm>

#include "core/topic_source.h"
#include "engine/stored_keys.h"
#include "proto/engine.pb.h"

namespace groundswell::engine {
namespace {

// Cuts between characters.
std::string Shortened(std::string_view text, std::size_t bytes) {
  while (bytes > 0 && (static_cast<unsigned char>(text[bytes]) & 0xC0U) == 0x80U) --bytes;
  return std::string(text.substr(0, bytes)).append("…");
}

}  // namespace

PostSeq PostTexts::Add(const Record& record, Time time) {
  if (recent_.last().size() == kChunkPosts) recent_.Push(PostColumns::SizedLike(recent_.last()));
  const Post& post = record.post;
  std::string shortened;
  std::string_view text = post.text;
  if (text.size() > kLongestText) text = shortened = Shortened(text, kLongestText);
  recent_.last().Add(
      {record.key, record.author, time, {post.id, post.author, post.handle, post.url, text}});
  return {first_seq_ + recent() - 1};
}

void PostTexts::Retire(const Citer& cite) {
  if (recent() <= TopicSource::kRecentPosts + kRetiredAtOnce) return;
  std::vector<PostSeq> wanted;
  cite(wanted);
  const bool sweeps = cited_.size() >= sweep_at_;
  std::erase_if(wanted, [&](PostSeq seq) {
    return seq.value >= first_seq_ + kRetiredAtOnce || (!sweeps && seq.value < first_seq_);
  });
  std::ranges::sort(wanted);
  wanted.erase(std::ranges::unique(wanted).begin(), wanted.end());

  PostColumns swept;
  std::vector<PostSeq> swept_seqs;
  for (const PostSeq seq : wanted) {
    const auto row = RowOf(seq);
    if (!row) continue;
    (sweeps ? swept : cited_).Add(*row);
    (sweeps ? swept_seqs : cited_seqs_).push_back(seq);
  }
  if (sweeps) {
    cited_ = std::move(swept);
    cited_seqs_ = std::move(swept_seqs);
    sweep_at_ = cited_.size() + std::max(kRetiredAtOnce, cited_.size() / 2);
  }
  for (std::size_t posts = 0; posts < kRetiredAtOnce; posts += kChunkPosts) recent_.PopFront();
  first_seq_ += kRetiredAtOnce;
}

void PostTexts::Erase(Erasure erasure) {
  hidden_.erase(KeyOf(erasure));
  erased_.Insert(KeyOf(erasure));
  // The text must be gone before the erasure is forgotten.
  if (++erasures_since_purge_ < erased_.capacity() / 2) return;
  for (std::size_t i = 0; i < recent_.size(); ++i) recent_.Replace(i, WithErasedBlank(recent_[i]));
  cited_ = WithErasedBlank(cited_);
  erasures_since_purge_ = 0;
}

bool PostTexts::IsErased(PostKey post, AuthorKey author) const {
  return erased_.size() > 0 && (erased_.Contains(KeyOf({Erasure::Of::kPost, post.value})) ||
                                erased_.Contains(KeyOf({Erasure::Of::kAuthor, author.value})));
}

bool PostTexts::IsHidden(PostKey post, AuthorKey author) const {
  return hidden_.contains(KeyOf({Erasure::Of::kPost, post.value})) ||
         hidden_.contains(KeyOf({Erasure::Of::kAuthor, author.value})) || IsErased(post, author);
}

std::optional<Example> PostTexts::Find(PostSeq seq) const {
  const auto row = RowOf(seq);
  return row ? std::optional(row->ToExample()) : std::nullopt;
}

// A post id and an author may be the same string.
std::uint64_t PostTexts::KeyOf(Erasure erasure) {
  return erasure.of == Erasure::Of::kPost ? erasure.key : ~erasure.key;
}

std::optional<PostColumns::Row> PostTexts::RowOf(PostSeq seq) const {
  PostColumns::Row row;
  if (seq.value < first_seq_) {
    const auto found = std::ranges::lower_bound(cited_seqs_, seq);
    if (found != cited_seqs_.end() && *found == seq) row = cited_[found - cited_seqs_.begin()];
  } else if (const std::size_t index = seq.value - first_seq_; index < recent()) {
    row = recent_[index / kChunkPosts][index % kChunkPosts];
  }
  if (row.strings.back().empty() || IsErased(row.key, row.author)) return std::nullopt;
  return row;
}

PostColumns PostTexts::WithErasedBlank(const PostColumns& posts) const {
  PostColumns kept = PostColumns::SizedLike(posts);
  for (std::size_t i = 0; i < posts.size(); ++i) {
    PostColumns::Row row = posts[i];
    if (IsErased(row.key, row.author)) row.strings = {};
    kept.Add(row);
  }
  return kept;
}

void PostTexts::Save(proto::PostTexts& out) const {
  out.set_first_seq(first_seq_);
  for (std::size_t i = 0; i < recent_.size(); ++i)
    WithErasedBlank(recent_[i]).Save(*out.add_recent());
  WithErasedBlank(cited_).Save(*out.mutable_cited());
  for (const PostSeq seq : cited_seqs_) out.add_cited_seq(seq.value);
  out.set_sweep_at(sweep_at_);
  SaveKeys(erased_.queue(), *out.mutable_erased());
  out.set_erasures_since_purge(erasures_since_purge_);
  out.mutable_hidden()->Add(hidden_.begin(), hidden_.end());
  std::ranges::sort(*out.mutable_hidden());
}

Status PostTexts::Restore(const proto::PostTexts& saved) {
  const Error damaged{Code::kDamaged, "the stored example posts are damaged"};
  first_seq_ = saved.first_seq();
  for (const proto::PostColumns& chunk : saved.recent()) {
    if (recent_.last().size() == kChunkPosts) recent_.Push({});
    if (recent_.last().size() > 0 || !recent_.last().Restore(chunk) ||
        recent_.last().size() > kChunkPosts) {
      return damaged;
    }
  }
  for (const std::uint64_t seq : saved.cited_seq()) cited_seqs_.push_back({seq});
  if (!cited_.Restore(saved.cited()) || cited_.size() != cited_seqs_.size()) return damaged;
  sweep_at_ = saved.sweep_at();
  erased_.Restore(KeysOf(saved.erased()));
  erasures_since_purge_ = saved.erasures_since_purge();
  hidden_.insert(saved.hidden().begin(), saved.hidden().end());
  return {};
}

}  // namespace groundswell::engine
