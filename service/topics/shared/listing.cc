#include "topics/shared/listing.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace groundswell::topics {
namespace {

constexpr std::size_t kShownTerms = 12;
constexpr float kLeastLogLift = 0.05F;  // It orders the words of a topic that is the whole feed.

// A topic ranks by its focused posts, beyond the part that any topic has by chance. The others
// count for a part if nearly all of them name one subject, and otherwise only to break ties.
constexpr float kChanceFocus = 0.05F;
constexpr float kOneSubjectPart = 0.2F;
constexpr float kLeastLeadRate = 0.7F;
constexpr float kDiffusePart = 0.002F;

// A topic is small talk if it has neither this part of focused posts nor enough support. The
// larger its share, the less support it needs: no one word of small talk makes up much of a feed.
constexpr float kLeastFocus = 0.25F;
constexpr float kShareTimesSupport = 0.01F;
constexpr float kLeastSupport = 0.2F;
constexpr float kAmpleSupport = 0.8F;
constexpr float kFillingShare = 0.3F;
constexpr float kSharedRate = 0.4F;

constexpr float kTellingLift = 5.0F;  // Being in one language of a mixed feed seldom gives as much.
constexpr float kLeastTellingLift = 2.5F;
constexpr float kOwnedPart = 0.5F;
constexpr float kChanceCount = 2.0F;

// Weighs each word by count * ln(its share of the topic's posts / its share of the feed's).
std::vector<WeightedTerm> TellingTerms(const TopWords& top, const text::Vocabulary& vocabulary) {
  std::vector<WeightedTerm> terms;
  terms.reserve(top.words.size);
  float total = 0;
  for (std::size_t i = 0; i < top.words.size; ++i) {
    if (vocabulary.IsExcluded(top.words.terms[i])) continue;
    const float log_lift = std::log(top.counts[i] / top.posts) + top.words.idf[i];
    const float weight = top.counts[i] * std::max(log_lift, kLeastLogLift);
    terms.push_back({top.words.terms[i], weight});
    total += weight;
  }
  const auto shown = static_cast<std::ptrdiff_t>(std::min(terms.size(), kShownTerms));
  std::ranges::partial_sort(terms, terms.begin() + shown, {}, [](const WeightedTerm& term) {
    return std::tuple(-term.weight, term.term);
  });
  terms.resize(shown);
  for (WeightedTerm& term : terms) term.weight /= total * 1.0001F;  // Rounding must not pass 1.
  return terms;
}

// How many words a post of the topic holds, on average, that are much likelier there than in the
// feed, not counting its two leading words. A broad theme has many, each in few of its posts.
// Posts that have only "love" in common, or either "know" or "good", have next to none.
float Support(const TopWords& top, float share) {
  // Less is asked of a large topic: with a third of the feed, it can at most triple a word's share.
  const float lift = std::clamp(kOwnedPart / share, kLeastTellingLift, kTellingLift);
  float support = 0;
  for (std::size_t i = 2; i < top.words.size; ++i) {
    const float chance = lift * top.words.share[i] * top.posts + kChanceCount;
    if (top.counts[i] > chance) support += top.counts[i] - kChanceCount;
  }
  return support / top.posts;
}

bool IsTelling(const TopicRecord& record, const TopWords& top, float share) {
  if (record.focused > kLeastFocus * record.mass) return true;
  // A story that fills the feed has made its own words common, but its posts still share them.
  if (share >= kFillingShare && top.words.size > 2 && top.counts[2] >= kSharedRate * top.posts) {
    return true;
  }
  return Support(top, share) >=
         std::clamp(kShareTimesSupport / share, kLeastSupport, kAmpleSupport);
}

// The part of a topic's posts that hold its leading word. A catch-all has no such word.
float LeadRate(const WordTopicTable& table, Slot slot) {
  const std::span words = table.Keywords(slot);
  if (words.empty()) return 0;
  return std::clamp(table.Count(words[0], slot) / (table.Posts(slot) + 1), 0.0F, 1.0F);
}

// The announced topics, the ones to show first at the front.
std::vector<Slot> Rank(const TopicPool& pool, float least_recent_posts) {
  const TopicBook& book = pool.book();
  std::vector<std::tuple<float, TopicId, Slot>> keys;
  for (const Slot slot : book.OpenSlots()) {
    const TopicRecord& record = book[slot];
    if (!record.announced || book.RecentPosts(slot) < least_recent_posts) continue;
    const float focused = std::max(record.focused - kChanceFocus * record.mass, 0.0F);
    const float lead = std::max(LeadRate(pool.table(), slot) - kLeastLeadRate, 0.0F);
    const float part = kDiffusePart + kOneSubjectPart * lead / (1 - kLeastLeadRate);
    keys.emplace_back(-focused - part * record.mass, record.id, slot);
  }
  std::ranges::sort(keys);
  std::vector<Slot> slots;
  slots.reserve(keys.size());
  for (const auto& key : keys) slots.push_back(std::get<Slot>(key));
  return slots;
}

}  // namespace

std::vector<Topic> ListTopics(const TopicPool& pool, const text::Vocabulary& vocabulary,
                              float least_recent_posts, std::size_t limit) {
  const TopicBook& book = pool.book();
  const std::vector<Slot> ranked = Rank(pool, least_recent_posts);
  // A post can count twice: for a candidate that has a seat by now, and for its topic at the time.
  double total_mass = 0;
  for (const Slot slot : ranked) total_mass += book[slot].mass;
  total_mass = std::max(total_mass, book.total_mass());

  std::vector<Topic> topics;
  std::vector<Topic> small_talk;
  TopWords top;
  for (const Slot slot : ranked) {
    if (topics.size() == limit) break;
    const TopicRecord& record = book[slot];
    pool.table().Describe(slot, top);
    if (top.posts <= 0) continue;
    const double share = record.mass / total_mass;
    const bool telling = IsTelling(record, top, static_cast<float>(share));
    if (!telling && (!topics.empty() || small_talk.size() == limit)) continue;
    Topic topic{.id = record.id,
                .terms = TellingTerms(top, vocabulary),
                .share = share,
                .posts = record.posts,
                .born = record.born,
                .last_post = record.last_post};
    for (const Exemplar& example : record.examples) {
      if (example.score > 0) topic.examples.push_back(example.post);
    }
    if (!topic.terms.empty()) (telling ? topics : small_talk).push_back(std::move(topic));
  }
  return topics.empty() ? small_talk : topics;
}

}  // namespace groundswell::topics
