#include "engine/interner.h"

#include <algorithm>

#include "core/hash.h"
#include "text/clues.h"

namespace groundswell::engine {
namespace {

// Records have left the cache while their slice was open. Each stage needs what the one before it
// has fetched.
void Prefetch(std::span<const Arrival> ahead, const text::Vocabulary& vocabulary) {
  constexpr std::size_t kLine = 64;
  if (ahead.size() <= 6) return;
  for (std::size_t at = 0; at < sizeof(Record); at += kLine)
    __builtin_prefetch(reinterpret_cast<const char*>(ahead[6].record) + at);
  const Record& later = *ahead[4].record;
  for (std::size_t at = 0; at < 4 * kLine; at += kLine) {
    __builtin_prefetch(reinterpret_cast<const char*>(later.tokens.data()) + at);
    __builtin_prefetch(later.post.id.data() + at);
  }
  vocabulary.Prefetch(ahead[2].record->tokens);
}

PostKey KeyOf(std::string_view id) { return {id.empty() ? 0 : Hash(id)}; }

}  // namespace

Interner::Step Interner::NextStep(std::span<const Arrival> arrivals) const {
  std::size_t count = 0;
  std::size_t tokens = 0;
  while (count < std::min(arrivals.size(), Slice::kMaxPosts) &&
         tokens < vocabulary_.capacity() / 8) {
    tokens += arrivals[count++].record->tokens.size();
  }
  return {arrivals.first(count), tokens};
}

std::span<const Token> Interner::Unmuted(const Record& record, const text::Mutes& mutes) {
  if (!mutes.has_words()) return record.tokens;
  passage_.Read(record.post.text, record.tokens, record.post.lang);
  const std::vector<text::Mention> muted = mutes.Find(passage_);
  if (muted.empty()) return record.tokens;
  unmuted_.clear();
  auto next = muted.begin();
  for (const Token& token : record.tokens) {
    while (next != muted.end() && next->end <= token.offset) ++next;
    if (next == muted.end() || next->begin >= token.offset + token.length)
      unmuted_.push_back(token);
  }
  return unmuted_;
}

std::span<const SlicePost> Interner::Intern(const Step& step, const text::Mutes& mutes) {
  posts_.resize(step.arrivals.size());
  records_.resize(step.arrivals.size());
  terms_.clear();
  clues_.clear();
  clue_ends_.clear();
  terms_.reserve(step.tokens);  // So that the posts' spans stay valid.
  for (std::size_t i = 0; i < step.arrivals.size(); ++i) {
    Prefetch(step.arrivals.subspan(i), vocabulary_);
    const Arrival& arrival = step.arrivals[i];
    const Record& record = *arrival.record;
    const std::size_t first_term = terms_.size();
    const std::span<const Token> tokens = Unmuted(record, mutes);
    vocabulary_.AddPost(record.post.text, tokens, terms_, record.post.lang);
    records_[i] = &record;
    SlicePost& post = posts_[i];  // In place, since copying what was just written stalls.
    post.seq = texts_.Add(record, arrival.time);
    post.key = record.key;
    post.author = record.author;
    post.time = arrival.time;
    post.terms = std::span(terms_).subspan(first_term);
    post.repost = record.post.repost || record.style.Has(Style::kBorrowed);
    post.backfill = arrival.backfill;
    post.style = record.style;
    post.reply_to = KeyOf(record.post.reply_to);
    post.repost_of = KeyOf(record.post.repost_of);
    if (record.style.Has(Style::kLink) || record.style.Has(Style::kTagged))
      text::AppendMoreClues(record.post.text, tokens, clues_);
    if (record.style.capitalised > 1) vocabulary_.AppendNames(record.post.text, clues_);
    clue_ends_.push_back(clues_.size());
  }
  for (std::size_t i = 0, begin = 0; i < posts_.size(); begin = clue_ends_[i++])
    posts_[i].more_clues = std::span(clues_).subspan(begin, clue_ends_[i] - begin);
  return posts_;
}

}  // namespace groundswell::engine
