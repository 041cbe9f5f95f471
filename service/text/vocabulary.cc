#include "text/vocabulary.h"

#include <algorithm>
#include <bit>
#include <tuple>

#include <absl/container/flat_hash_set.h>
#include "core/keep_least.h"
#include "proto/vocabulary.pb.h"
#include "text/affixes.h"
#include "text/characters.h"
#include "text/clues.h"
#include "text/fold.h"
#include "text/stop_words.h"
#include "text/tokenizer.h"

namespace groundswell::text {
namespace {

constexpr std::uint32_t kFadesPerHalfLife = 8;
constexpr float kFade = 0.91700404F;  // 2^(-1/8)
constexpr float kLeastCount = 1e-3F;  // Fading stops here, so that a live term never counts 0.
constexpr std::size_t kMostNames = 3;
constexpr int kLargestLead = 64;  // So that a new spelling can take over.

}  // namespace

Vocabulary::Vocabulary(std::size_t capacity, std::unique_ptr<Stemmer> stemmer)
    : capacity_(capacity), stemmer_(std::move(stemmer)) {
  CHECK(capacity >= kMinCapacity);
}

void Vocabulary::AddPost(std::string_view text, std::span<const Token> tokens,
                         std::vector<TermId>& terms, std::string_view lang) {
  if (++posts_seen_ % (kHalfLife / kFadesPerHalfLife) == 0) Fade();
  total_ += 1;
  const auto now = static_cast<std::uint32_t>(posts_seen_);
  // Two passes, so that the cache misses of all the tokens overlap.
  found_.clear();
  std::optional<Tongue> tongue;
  for (const Token& token : tokens) {
    if (!CanBeTerm(token.kind)) continue;
    const TermHash key = KeyOf(token, text);
    const auto found = ids_.find(key);
    if (found == ids_.end() && room() == 0) continue;
    const bool is_new_word = found == ids_.end() && token.kind == TokenKind::kWord;
    if (is_new_word && !tongue && CharacterAt(text, token.offset).code < kAfterLatin)
      tongue = TongueOf(text, tokens, lang);
    const TermId term = found == ids_.end() ? Insert(key, token.kind, token.SpellingIn(text),
                                                     tongue.value_or(Tongue::kOther))
                                            : found->second;
    __builtin_prefetch(&counts_[term.value]);
    found_.emplace_back(&token, term);
  }
  std::size_t size = terms.size();
  terms.resize(size + found_.size());
  for (const auto& [token, term] : found_) {
    Counts& counts = counts_[term.value];
    const bool is_first_use = counts.last_post != now;
    counts.last_post = now;
    counts.posts += is_first_use ? 1 : 0;
    terms[size] = term;
    size += is_first_use && !counts.excluded ? 1 : 0;

    // Boyer and Moore's majority vote on the spelling.
    const auto variant = static_cast<std::uint8_t>(token->variant + token->hash.value);
    if (counts.lead == 0) {
      words_[term.value].spelling = token->SpellingIn(text);
      counts.variant = variant;
    }
    counts.lead = std::min(counts.lead + (variant == counts.variant ? 1 : -1), kLargestLead);
  }
  terms.resize(size);
}

void Vocabulary::AppendNames(std::string_view text, std::vector<Clue>& clues) const {
  // A bit for each, since branches on them could not be predicted.
  std::uint64_t capitalised = 0;
  for (std::size_t i = 0; i < std::min<std::size_t>(found_.size(), 64); ++i) {
    const char first = text[found_[i].first->offset];
    capitalised |= static_cast<std::uint64_t>(static_cast<unsigned char>(first - 'A') < 26) << i;
  }
  const std::size_t most = clues.size() + kMostNames;
  for (std::uint64_t pairs = capitalised & capitalised >> 1U; pairs != 0 && clues.size() < most;
       pairs &= pairs - 1) {
    const auto [first, first_term] = found_[std::countr_zero(pairs)];
    const auto [second, second_term] = found_[std::countr_zero(pairs) + 1];
    if (first->offset + first->length + 1 == second->offset && !IsExcluded(first_term) &&
        !IsExcluded(second_term)) {
      clues.push_back(ClueOfName(ClueOf(first_term), ClueOf(second_term)));
    }
  }
}

TermHash Vocabulary::StemOf(const Token& token, std::string_view text) const {
  if (stems_.size() >= capacity_) stems_.clear();
  const auto [entry, is_new] = stems_.try_emplace(token.hash, token.hash);
  if (is_new && !IsStopWord(token.hash)) entry->second = stemmer_->HashStem(token.SpellingIn(text));
  return entry->second;
}

TermId Vocabulary::Insert(TermHash key, TokenKind kind, std::string_view spelling, Tongue tongue) {
  TermId term{static_cast<std::uint32_t>(counts_.size())};
  if (free_.empty()) {
    counts_.emplace_back();
    words_.emplace_back();
  } else {
    term = free_.back();
    free_.pop_back();
  }
  ids_.emplace(key, term);
  counts_[term.value] = {.last_post = static_cast<std::uint32_t>(posts_seen_ - 1),
                         .kind = kind,
                         .excluded = ShouldExclude(key),
                         .clue = ClueOfWord(spelling, tongue)};
  words_[term.value].hash = key;
  return term;
}

bool Vocabulary::ShouldExclude(TermHash hash) const {
  return IsStopWord(hash) || excluded_.contains(hash);
}

void Vocabulary::Fade() {
  total_ *= kFade;
  for (Counts& counts : counts_) {
    if (counts.posts > kLeastCount) counts.posts *= kFade;
  }
}

std::vector<TermId> Vocabulary::Evict() {
  struct Candidate {
    float posts;
    std::uint32_t age;
    TermId term;
  };
  std::vector<Candidate> live;
  live.reserve(size());
  for (std::uint32_t id = 0; id < counts_.size(); ++id) {
    const std::uint32_t age = static_cast<std::uint32_t>(posts_seen_) - counts_[id].last_post;
    if (counts_[id].posts > 0) live.push_back({counts_[id].posts, age, TermId{id}});
  }
  const std::size_t quarter = capacity_ / 4;

  KeepLeast(live, live.size() - std::min(live.size(), quarter),
            [](const Candidate& c) { return std::tuple(~c.age, c.term.value); });
  KeepLeast(live, std::min(live.size(), quarter),
            [](const Candidate& c) { return std::tuple(c.posts, ~c.age, c.term.value); });

  std::vector<TermId> evicted;
  evicted.reserve(live.size());
  for (const Candidate& candidate : live) evicted.push_back(candidate.term);
  std::ranges::sort(evicted);
  for (const TermId term : evicted) {
    ids_.erase(words_[term.value].hash);
    counts_[term.value] = {};
    words_[term.value] = {};
  }
  free_.clear();
  for (auto id = static_cast<std::uint32_t>(counts_.size()); id-- > 0;) {
    if (counts_[id].posts == 0) free_.push_back({id});
  }
  return evicted;
}

void Vocabulary::ChangeExclusions(std::string_view text, int by) {
  for (const Token& token : Tokenize(text)) {
    const TermHash key = KeyOf(token, text);
    excluded_.Add(key, by);
    if (const auto term = Find(key)) counts_[term->value].excluded = ShouldExclude(key);
  }
}

void Vocabulary::Unspell(TermId term) {
  words_[term.value].spelling = {};
  counts_[term.value].lead = 0;
}

std::vector<TermHash> Vocabulary::KeysOf(std::string_view text) const {
  std::vector<TermHash> keys;
  absl::flat_hash_set<TermHash> seen;
  for (const Token& token : Tokenize(text)) {
    if (!CanBeTerm(token.kind) || IsStopWord(token.hash)) continue;
    const TermHash key = KeyOf(token, text);
    if (seen.insert(key).second) keys.push_back(key);
  }
  return keys;
}

std::optional<TermId> Vocabulary::Find(TermHash hash) const {
  const auto found = ids_.find(hash);
  return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

std::string Vocabulary::Save() const {
  proto::Vocabulary saved;
  saved.set_posts_seen(posts_seen_);
  saved.set_total(total_);
  for (std::size_t id = 0; id < counts_.size(); ++id) {
    saved.add_hash(words_[id].hash.value);
    saved.add_posts(counts_[id].posts);
    saved.add_last_post(counts_[id].last_post);
    saved.add_kind(static_cast<std::uint32_t>(counts_[id].kind));
    saved.add_clue(counts_[id].clue.value);
    saved.add_lead(counts_[id].lead);
    saved.add_variant(counts_[id].variant);
    saved.add_spelling_length(words_[id].spelling.size());
    saved.mutable_spellings()->append(words_[id].spelling);
  }
  return saved.SerializeAsString();
}

Status Vocabulary::Restore(std::string_view bytes) {
  const Error damaged{Code::kDamaged, "the stored vocabulary is damaged"};
  proto::Vocabulary saved;
  if (!saved.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return damaged;
  const int size = saved.hash_size();
  for (const int column : {saved.posts_size(), saved.last_post_size(), saved.kind_size(),
                           saved.lead_size(), saved.variant_size(), saved.spelling_length_size()}) {
    if (column != size || static_cast<std::size_t>(size) > capacity_) return damaged;
  }
  posts_seen_ = saved.posts_seen();
  total_ = saved.total();
  std::string_view spellings = saved.spellings();
  for (int id = 0; id < size; ++id) {
    const TermHash hash{saved.hash(id)};
    const std::size_t length = saved.spelling_length(id);
    if (length > spellings.size()) return damaged;
    words_.push_back({hash, std::string(spellings.substr(0, length))});
    spellings.remove_prefix(length);
    counts_.push_back(
        {saved.posts(id), saved.last_post(id), static_cast<TokenKind>(saved.kind(id)),
         ShouldExclude(hash), static_cast<std::uint8_t>(saved.variant(id)),
         static_cast<std::uint8_t>(saved.lead(id)),
         id < saved.clue_size() ? Clue{saved.clue(id)} : ClueOfWord(words_.back().spelling)});
    const TermId term{static_cast<std::uint32_t>(id)};
    if (saved.posts(id) > 0) {
      ids_.emplace(hash, term);
    } else {
      free_.push_back(term);
    }
  }
  std::ranges::reverse(free_);
  if (saved.clue().empty()) Refold();
  return {};
}

// Of two terms that are now one, the second keeps its old hash, and fades unused.
void Vocabulary::Refold() {
  for (std::uint32_t id = 0; id < words_.size(); ++id) {
    Word& word = words_[id];
    const Token token{.hash = HashFolded(word.spelling),
                      .length = static_cast<std::uint16_t>(word.spelling.size()),
                      .kind = counts_[id].kind};
    const TermHash key = KeyOf(token, word.spelling);
    if (IsFree({id}) || !ids_.try_emplace(key, TermId{id}).second) continue;
    ids_.erase(std::exchange(word.hash, key));
    counts_[id].excluded = ShouldExclude(key);
  }
}

}  // namespace groundswell::text
