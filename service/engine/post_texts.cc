#include "engine/post_texts.h"

#include <algorithm>

#include <numeric>
#include "core/topic_source.h"
#include "engine/stored_keys.h"
#include "proto/engine.pb.h"
#include "text/one_line.h"

namespace groundswell::engine {

PostSeq PostTexts::Add(const Record& record, Time time) {
  if (recent_.last().size() == kChunkPosts) {
    recent_.Push(PostColumns::SizedLike(recent_.last()));
    recent_bytes_.push_back(0);
  }
  const Post& post = record.post;
  std::string shortened;
  std::string_view text = post.text;
  if (text.size() > Example::kLongestText)
    text = shortened = text::Shortened(text, Example::kLongestText);
  const std::size_t before = recent_.last().bytes();
  recent_.last().Add({record.key,
                      record.author,
                      time,
                      {post.id, post.author, post.handle, post.url, text, TiesOf(post)}});
  recent_bytes_.back() += recent_.last().bytes() - before;
  return {first_seq_ + recent() - 1};
}

std::size_t PostTexts::ChunksToRetire() const {
  if (recent() > TopicSource::kRecentPosts + kRetiredAtOnce) return kRetiredAtOnce / kChunkPosts;
  const bool is_full = std::reduce(recent_bytes_.begin(), recent_bytes_.end()) > most_bytes_;
  return is_full ? (recent_.size() + 2) / 4 : 0;
}

void PostTexts::Retire(const Citer& cite) {
  const std::size_t retired = ChunksToRetire() * kChunkPosts;
  if (retired == 0) return;
  std::vector<PostSeq> wanted;
  cite(wanted);
  const bool sweeps = cited_.size() >= sweep_at_ || cited_.size() == 0;
  std::erase_if(wanted, [&](PostSeq seq) {
    return seq.value >= first_seq_ + retired || (!sweeps && seq.value < first_seq_);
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
    sweep_at_ = cited_.size() + std::max(retired, cited_.size() / 2);
  }
  for (std::size_t posts = 0; posts < retired; posts += kChunkPosts) {
    recent_.PopFront();
    recent_bytes_.pop_front();
  }
  first_seq_ += retired;
}

void PostTexts::Erase(Erasure erasure) {
  hidden_.erase(MarkOf(erasure));
  erased_.Add(erasure.of, MarkOf(erasure));
  // The text must be gone before the erasure is forgotten.
  if (++erasures_since_purge_ < erased_.posts().capacity() / 2) return;
  Purge();
  erasures_since_purge_ = 0;
}

void PostTexts::Reinstate(Erasure erasure) {
  if (!erased_.Has(MarkOf(erasure))) return;
  Purge();
  erased_.Remove(MarkOf(erasure));
}

void PostTexts::Replace(const Edit& edit) {
  const Mark mark = MarkOf(WordingOf(edit.key));
  hidden_.erase(mark);
  edits_[mark] = {text::Shortened(edit.text, Example::kLongestText), next_seq()};
  if (edits_.size() >= kMostEdits) Purge();
}

void PostTexts::Purge() {
  for (std::size_t i = 0; i < recent_.size(); ++i) recent_.Replace(i, AmendedChunk(i));
  cited_ = AmendedCited();
  edits_.clear();
}

bool PostTexts::IsGone(PostColumns::Row row) const {
  return row.text().empty() || muted_.CoversAuthor(row.author_id(), row.handle(), row.ties());
}

bool PostTexts::IsGone(PostSeq seq, PostKey post, AuthorKey author) const {
  if (const auto row = RowOf(seq)) return IsGone(*row);
  return erased_.Covers(Provenance{post, author});
}

bool PostTexts::IsErased(PostSeq seq, PostKey post, AuthorKey author, PostKey repost_of) const {
  if (auto row = RowOf(seq)) return row->text().empty();
  return erased_.Covers(Provenance{post, author}) ||
         (repost_of != PostKey{} && erased_.Has(MarkOf({Erasure::Of::kPost, repost_of.value})));
}

std::optional<PostKey> PostTexts::KeyIfGone(PostSeq seq) const {
  const auto row = RowOf(seq);
  return row && IsGone(*row) ? std::optional(row->key) : std::nullopt;
}

bool PostTexts::IsHidden(const Provenance& post) const {
  const auto is_hidden = [this](Mark mark) { return hidden_.contains(mark); };
  return (!hidden_.empty() && std::ranges::any_of(MarksOf(post), is_hidden)) ||
         erased_.Covers(post);
}

std::optional<Example> PostTexts::Find(PostSeq seq) const {
  const auto row = RowOf(seq);
  return row && !IsGone(*row) ? std::optional(row->ToExample()) : std::nullopt;
}

PostColumns::Row PostTexts::Amended(PostColumns::Row row, PostSeq seq) const {
  if ((erased_.empty() && edits_.empty()) || row.text().empty()) return row;
  for (const Mark mark : MarksOf(row.provenance())) {
    if (const auto edit = edits_.find(mark); edit != edits_.end() && seq < edit->second.before) {
      row.text() = edit->second.text;
      row.edited = true;
    }
    if (erased_.Has(mark) || row.text().empty()) return {row.key, row.author, row.time};
  }
  return row;
}

std::optional<PostColumns::Row> PostTexts::RowOf(PostSeq seq) const {
  if (seq.value >= first_seq_) {
    const std::size_t index = seq.value - first_seq_;
    if (index >= recent()) return std::nullopt;
    return Amended(recent_[index / kChunkPosts][index % kChunkPosts], seq);
  }
  const auto found = std::ranges::lower_bound(cited_seqs_, seq);
  if (found == cited_seqs_.end() || *found != seq) return std::nullopt;
  return Amended(cited_[found - cited_seqs_.begin()], seq);
}

PostColumns PostTexts::AmendedChunk(std::size_t index) const {
  const PostColumns& posts = recent_[index];
  PostColumns kept = PostColumns::SizedLike(posts);
  for (std::size_t i = 0; i < posts.size(); ++i)
    kept.Add(Amended(posts[i], {first_seq_ + index * kChunkPosts + i}));
  return kept;
}

PostColumns PostTexts::AmendedCited() const {
  PostColumns kept = PostColumns::SizedLike(cited_);
  for (std::size_t i = 0; i < cited_.size(); ++i) kept.Add(Amended(cited_[i], cited_seqs_[i]));
  return kept;
}

std::string PostTexts::Save() const {
  std::string saved;
  std::size_t bytes = cited_.bytes() + (recent() + cited_.size()) * kBytesBesideStrings;
  for (std::size_t i = 0; i < recent_.size(); ++i) bytes += recent_[i].bytes();
  saved.reserve(bytes + (erased_.posts().size() + erased_.authors().size()) * sizeof(Mark));
  // Messages that are written end to end are read as one.
  for (std::size_t i = 0; i < recent_.size(); ++i) {
    proto::PostTexts chunk;
    AmendedChunk(i).Save(*chunk.add_recent());
    chunk.AppendToString(&saved);
  }
  proto::PostTexts out;
  out.set_first_seq(first_seq_);
  out.mutable_recent_bytes()->Add(recent_bytes_.begin(), recent_bytes_.end());
  AmendedCited().Save(*out.mutable_cited());
  for (const PostSeq seq : cited_seqs_) out.add_cited_seq(seq.value);
  out.set_sweep_at(sweep_at_);
  SaveKeys(erased_.posts().queue(), *out.mutable_erased());
  SaveKeys(erased_.authors().queue(), *out.mutable_taken_down());
  out.mutable_reinstated()->Add(erased_.removed().begin(), erased_.removed().end());
  out.set_erasures_since_purge(erasures_since_purge_);
  out.mutable_hidden()->Add(hidden_.begin(), hidden_.end());
  std::ranges::sort(*out.mutable_hidden());
  out.AppendToString(&saved);
  return saved;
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
  recent_bytes_.assign(saved.recent_bytes().begin(), saved.recent_bytes().end());
  while (recent_bytes_.size() < recent_.size())
    recent_bytes_.push_back(recent_[recent_bytes_.size()].bytes());
  for (const std::uint64_t seq : saved.cited_seq()) cited_seqs_.push_back({seq});
  if (!cited_.Restore(saved.cited()) || cited_.size() != cited_seqs_.size()) return damaged;
  sweep_at_ = saved.sweep_at();
  for (const Mark mark : KeysOf(saved.erased())) erased_.Add(Erasure::Of::kPost, mark);
  for (const Mark mark : KeysOf(saved.taken_down())) erased_.Add(Erasure::Of::kAuthor, mark);
  for (const Mark mark : saved.reinstated()) erased_.Remove(mark);
  erasures_since_purge_ = saved.erasures_since_purge();
  hidden_.insert(saved.hidden().begin(), saved.hidden().end());
  return {};
}

}  // namespace groundswell::engine
