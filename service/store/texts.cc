#include "store/texts.h"

#include <algorithm>

#include "proto/store.pb.h"
#include "store/messages.h"
#include "text/one_line.h"

namespace groundswell::store {
namespace {

// A post is found by its key, and so needs no entry for its own two marks.
std::vector<Key> EntriesOf(const Example& post) {
  const Marks marks = MarksOf(post.provenance());
  std::vector<Key> entries;
  for (const Mark mark : std::span(marks).subspan(2))
    entries.emplace_back(Table::kTextByMark, ~mark, post.key.value);
  return entries;
}

void Put(const Example& post, Time cited, Batch& batch) {
  proto::PostText stored;
  codec::Write(post, *stored.mutable_example());
  stored.set_cited(ToMillis(cited));
  batch.Put(Key(Table::kText, post.key.value), stored.SerializeAsString());
  for (Key& entry : EntriesOf(post)) batch.Put(std::move(entry), {});
}

void Delete(const proto::PostText& stored, Batch& batch) {
  batch.Delete(Key(Table::kText, stored.example().key()));
  for (Key& entry : EntriesOf(codec::Read(stored.example()))) batch.Delete(std::move(entry));
}

bool IsErased(const Example& post, std::span<const Mark> erased, Mark but = 0) {
  return !erased.empty() && std::ranges::any_of(MarksOf(post.provenance()), [&](Mark mark) {
    return mark != but && std::ranges::binary_search(erased, mark);
  });
}

}  // namespace

void Texts::Add(std::span<const Example> posts, Time cited, std::span<const Mark> erased,
                Batch& batch) {
  for (const Example& post : posts) {
    if (!post.text.empty() && !IsErased(post, erased)) Put(post, cited, batch);
  }
}

Result<std::vector<proto::PostText>> Texts::Find(Mark mark, std::optional<PostKey> post) const {
  std::vector<std::uint64_t> keys;
  if (post) keys.push_back(post->value);
  const Key entries(Table::kTextByMark, ~mark);
  RETURN_IF_ERROR(db_.Scan(entries, entries.End(), Order::kAscending, [&](const Key& key, auto) {
    keys.push_back(key.Number(1));
    return true;
  }));
  std::vector<proto::PostText> found;
  for (const std::uint64_t key : keys) {
    ASSIGN_OR_RETURN(auto stored, GetMessage<proto::PostText>(db_, Key(Table::kText, key)));
    if (stored) found.push_back(*std::move(stored));
  }
  return found;
}

Status Texts::Erase(Erasure erasure, Batch& batch) const {
  const bool is_post = erasure.of == Erasure::Of::kPost;
  ASSIGN_OR_RETURN(
      const auto found,
      Find(MarkOf(erasure), is_post ? std::optional(PostKey{erasure.key}) : std::nullopt));
  for (const proto::PostText& stored : found) Delete(stored, batch);
  return {};
}

Status Texts::Replace(const Edit& edit, std::span<const Mark> erased, Batch& batch) const {
  const Mark wording = MarkOf(WordingOf(edit.key));
  ASSIGN_OR_RETURN(const auto found, Find(wording, edit.key));
  for (const proto::PostText& stored : found) {
    Example post = codec::Read(stored.example());
    post.text = text::Shortened(edit.text, Example::kLongestText);
    post.edited = true;
    post.text.empty() || IsErased(post, erased, wording)
        ? Delete(stored, batch)
        : Put(post, FromMillis(stored.cited()), batch);
  }
  return {};
}

Status Texts::Fill(std::vector<Example>& posts) const {
  for (Example& post : posts) {
    ASSIGN_OR_RETURN(const auto stored,
                     GetMessage<proto::PostText>(db_, Key(Table::kText, post.key.value)));
    if (!stored) continue;
    const bool earliest = post.earliest;
    post = codec::Read(stored->example());
    post.earliest = earliest;
  }
  return {};
}

Status Texts::Reindex() {
  Sweep sweep(db_);
  const Key all(Table::kText);
  RETURN_IF_ERROR(ScanMessages<proto::PostText>(
      db_, all, all.End(), Order::kAscending, [&](const Key&, const proto::PostText& stored) {
        for (Key& entry : EntriesOf(codec::Read(stored.example())))
          sweep.batch().Put(std::move(entry), {});
        return sweep.Continue();
      }));
  return sweep.Finish();
}

Status Texts::Expire(Time horizon, std::span<const PostKey> kept) {
  Sweep sweep(db_);
  Batch& batch = sweep.batch();
  const Key all(Table::kText);
  RETURN_IF_ERROR(ScanMessages<proto::PostText>(
      db_, all, all.End(), Order::kAscending, [&](const Key&, const proto::PostText& stored) {
        if (stored.cited() < ToMillis(horizon) &&
            !std::ranges::binary_search(kept, PostKey{stored.example().key()})) {
          Delete(stored, batch);
        }
        return sweep.Continue();
      }));
  return sweep.Finish();
}

}  // namespace groundswell::store
