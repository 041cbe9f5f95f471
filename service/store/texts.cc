#include "store/texts.h"

#include <algorithm>

#include "proto/store.pb.h"
#include "store/messages.h"

namespace groundswell::store {
namespace {

void Delete(std::uint64_t post, std::uint64_t author, Batch& batch) {
  batch.Delete(Key(Table::kText, post));
  batch.Delete(Key(Table::kTextByAuthor, author, post));
}

}  // namespace

void Texts::Add(std::span<const Example> posts, Time cited, std::span<const Erasure> erased,
                Batch& batch) {
  for (const Example& post : posts) {
    if (post.text.empty() ||
        std::ranges::binary_search(erased, Erasure{Erasure::Of::kPost, post.key.value}) ||
        std::ranges::binary_search(erased, Erasure{Erasure::Of::kAuthor, post.author_key.value})) {
      continue;
    }
    proto::PostText stored;
    codec::Write(post, *stored.mutable_example());
    stored.set_cited(ToMillis(cited));
    batch.Put(Key(Table::kText, post.key.value), stored.SerializeAsString());
    batch.Put(Key(Table::kTextByAuthor, post.author_key.value, post.key.value), {});
  }
}

Status Texts::Erase(Erasure erasure, Batch& batch) const {
  if (erasure.of == Erasure::Of::kPost) {
    ASSIGN_OR_RETURN(const auto stored,
                     GetMessage<proto::PostText>(db_, Key(Table::kText, erasure.key)));
    if (stored) Delete(erasure.key, stored->example().author_key(), batch);
    return {};
  }
  const Key author(Table::kTextByAuthor, erasure.key);
  return db_.Scan(author, author.End(), Order::kAscending, [&](const Key& key, auto) {
    Delete(key.Number(1), erasure.key, batch);
    return true;
  });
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

Status Texts::Expire(Time horizon) {
  Sweep sweep(db_);
  Batch& batch = sweep.batch();
  const Key all(Table::kText);
  RETURN_IF_ERROR(ScanMessages<proto::PostText>(
      db_, all, all.End(), Order::kAscending, [&](const Key& key, const proto::PostText& stored) {
        if (stored.cited() < ToMillis(horizon)) {
          Delete(key.Number(0), stored.example().author_key(), batch);
        }
        return sweep.Continue();
      }));
  return sweep.Finish();
}

}  // namespace groundswell::store
