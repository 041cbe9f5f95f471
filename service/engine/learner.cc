#include "engine/learner.h"

#include <algorithm>
#include <limits>
#include <tuple>

#include "engine/describer.h"

namespace groundswell::engine {
namespace {

// Below this, handing a step to other threads costs more than it saves.
constexpr std::size_t kFewestPostsInParallel = 256;

// The later keys only settle which of two records with one id is the repeat.
bool ComesBefore(const Arrival& a, const Arrival& b) {
  if (a.time != b.time) return a.time < b.time;
  return std::tie(a.record->post.id, a.record->post.text, a.record->author, a.late) <
         std::tie(b.record->post.id, b.record->post.text, b.record->author, b.late);
}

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

}  // namespace

Erasure ErasureOf(const Record& record) {
  return record.fate == Fate::kDelete ? Erasure{Erasure::Of::kPost, record.key.value}
                                      : Erasure{Erasure::Of::kAuthor, record.author.value};
}

Learner::Learner(const EngineOptions& options, const Caps& caps, std::unique_ptr<ModelSet> models,
                 Changes& changes)
    : history_(options.history),
      changes_(changes),
      models_(std::move(models)),
      watches_(models_->WatchContext()),
      report_watch_(
          [this](const Watch& watch, const models::Outcome& outcome) { Report(&watch, outcome); }),
      texts_(caps.erasures),
      recent_ids_(caps.recent_ids),
      recent_posts_(options.models, caps.searched_posts) {}

void Learner::SetRules(const Rules& rules) {
  UseRules(rules);
  for (const std::string& watch : watches_.Replace(rules_.watches)) {
    for (AlertEvent& event : alerts_.Abandon(watch, time_.value_or(Time{}))) {
      Announce(std::move(event));
    }
  }
}

void Learner::Adopt(const Shown& shown) {
  models_->SkipTopicIds(shown.topic_ids_issued);
  for (AlertEvent& event : alerts_.Adopt(shown, time_.value_or(Time{}))) Announce(std::move(event));
}

void Learner::UseRules(const Rules& rules) {
  rules_ = rules;
  mutes_ = Mutes(rules.mutes);
  std::vector<std::string> excluded = rules.stop_words;
  for (const Mute& mute : rules.mutes) excluded.push_back(mute.term);
  models_->vocabulary().Exclude(excluded);
  if (models_->bursts() != nullptr) models_->bursts()->SetSensitivity(rules.sensitivity);
}

void Learner::Learn(OpenSlice slice) {
  std::vector<Arrival>& arrivals = slice.arrivals;
  logged_.reset();
  for (const Arrival& arrival : arrivals) logged_ = std::max(logged_, arrival.record->logged);

  // Erasures go first, so that a post that is deleted at once never raises an alert.
  const auto erasures = std::ranges::partition(
      arrivals, [](const Arrival& arrival) { return arrival.record->fate == Fate::kAccepted; });
  if (!erasures.empty()) Erase({erasures.begin(), erasures.end()});
  arrivals.erase(erasures.begin(), erasures.end());

  if (!std::ranges::is_sorted(arrivals, ComesBefore)) std::ranges::sort(arrivals, ComesBefore);
  Admit(arrivals);
  if (arrivals.empty()) return;
  time_ = std::max(time_.value_or(Time{}), arrivals.back().time);
  for (std::span<const Arrival> rest = arrivals; !rest.empty();) rest = rest.subspan(Step(rest));
}

void Learner::Erase(std::span<const Arrival> arrivals) {
  std::vector<Erasure> erasures;
  for (const Arrival& arrival : arrivals) {
    ++counts_[arrival.record->fate];
    erasures.push_back(ErasureOf(*arrival.record));
  }
  std::ranges::sort(erasures);
  for (const Erasure erasure : erasures) texts_.Erase(erasure);
  if (models_->bursts() == nullptr) return;
  models::Outcome outcome;
  models_->bursts()->Erase(erasures, outcome);
  Report(nullptr, outcome);
  watches_.ForEach([&erasures](auto& model, auto& each) { model.Erase(erasures, each); },
                   report_watch_);
}

void Learner::Admit(std::vector<Arrival>& arrivals) {
  constexpr std::size_t kLookAhead = 16;
  std::size_t admitted = 0;
  for (std::size_t i = 0; i < arrivals.size(); ++i) {
    if (i + 2 * kLookAhead < arrivals.size()) {
      __builtin_prefetch(&arrivals[i + 2 * kLookAhead].record->key);
      recent_ids_.Prefetch(arrivals[i + kLookAhead].record->key.value);
    }
    const Arrival& arrival = arrivals[i];
    const Record& record = *arrival.record;
    if (!recent_ids_.Insert(record.key.value)) {
      ++counts_[Fate::kDuplicate];
    } else if (texts_.IsErased(record.key, record.author)) {
      ++counts_[Fate::kErased];
    } else if (mutes_.CoversAuthor(record.post.author, record.post.handle)) {
      ++counts_[Fate::kMuted];
    } else {
      ++counts_[Fate::kAccepted];
      counts_.late += arrival.late ? 1 : 0;
      counts_.backfill += arrival.backfill ? 1 : 0;
      counts_.retimed += arrival.retimed ? 1 : 0;
      if (admitted++ != i) arrivals[admitted - 1] = arrival;
    }
  }
  arrivals.resize(admitted);
}

std::size_t Learner::Step(std::span<const Arrival> arrivals) {
  text::Vocabulary& vocabulary = models_->vocabulary();
  std::size_t count = 0;
  std::size_t tokens = 0;
  while (count < std::min(arrivals.size(), Slice::kMaxPosts) &&
         tokens < vocabulary.capacity() / 8) {
    tokens += arrivals[count++].record->tokens.size();
  }
  MakeRoomFor(tokens);

  posts_.resize(count);
  records_.resize(count);
  terms_.clear();
  terms_.reserve(tokens);  // So that the posts' spans stay valid.
  for (std::size_t i = 0; i < count; ++i) {
    Prefetch(arrivals.subspan(i), vocabulary);
    const Arrival& arrival = arrivals[i];
    const Record& record = *arrival.record;
    const std::size_t first_term = terms_.size();
    vocabulary.AddPost(record.post.text, record.tokens, terms_);
    records_[i] = &record;
    SlicePost& post = posts_[i];  // In place, since copying what was just written stalls.
    post.seq = texts_.Add(record, arrival.time);
    post.key = record.key;
    post.author = record.author;
    post.time = arrival.time;
    post.terms = std::span(terms_).subspan(first_term);
    post.repost = record.post.repost;
    post.backfill = arrival.backfill;
  }

  const Slice slice{.time = *time_, .posts = posts_};
  models_->ForEach([&slice](auto& model, auto& outcome) { model.Learn(slice, outcome); },
                   count >= kFewestPostsInParallel);
  if (sink_ || history_) NoteAssignments();
  ReportModels();
  if (models_->bursts() != nullptr) watches_.Learn(slice, records_, report_watch_);
  texts_.Retire([this](std::vector<PostSeq>& posts) { CitePosts(posts); });
  return count;
}

void Learner::MakeRoomFor(std::size_t tokens) {
  if (models_->vocabulary().room() >= tokens) return;
  const std::vector<TermId> evicted = models_->vocabulary().Evict();
  const auto forget = [&evicted](auto& model, auto& outcome) {
    model.ForgetTerms(evicted, outcome);
  };
  models_->ForEach(forget, /*parallel=*/true);
  ReportModels();
  watches_.ForEach(forget, report_watch_);
}

void Learner::NoteAssignments() {
  std::vector<TopicId> topics;
  for (std::size_t i = 0; i < posts_.size(); ++i) {
    topics.clear();
    for (const auto& entry : models_->entries()) topics.push_back(entry.outcome.assignments[i]);
    if (sink_) sink_(*records_[i], posts_[i].terms, topics);
    if (history_) recent_posts_.Add(*time_, posts_[i].terms, topics, models_->vocabulary());
  }
}

void Learner::ReportModels() {
  for (const ModelSet::Entry& entry : models_->entries()) {
    Report(nullptr, entry.outcome);
    if (!history_) continue;
    for (const Lineage& change : entry.outcome.lineage) {
      changes_.lineage.push_back({*time_, std::string(entry.name), change});
    }
  }
}

void Learner::Report(const Watch* watch, const models::Outcome& outcome) {
  for (const Burst& burst : outcome.bursts) {
    AlertEvent event = Describer(models_->vocabulary(), texts_).Describe(burst);
    event.time = time_.value_or(Time{});
    event.logged = logged_;
    if (watch != nullptr) {
      event.watch = watch->id;
      event.receivers = watch->receivers;
      if (event.label.empty()) event.label = watch->id;
    }
    auto entered = alerts_.Enter(std::move(event));
    if (!entered) continue;
    if (history_ && !IsEnding(burst.state)) NotePoint(watch, *entered);
    Announce(*std::move(entered));
  }
}

void Learner::NotePoint(const Watch* watch, const AlertEvent& event) {
  const models::Model& model = watch == nullptr ? *models_->bursts() : *watches_.Find(watch->id);
  for (const Topic& topic : model.Topics(std::numeric_limits<std::size_t>::max())) {
    if (topic.id != event.topic) continue;
    TopicView view = Describer(models_->vocabulary(), texts_).Describe(topic, "bursts");
    view.examples = event.posts;
    changes_.points.push_back({event.time, std::move(view)});
  }
}

void Learner::Announce(AlertEvent event) {
  ++counts_.alert_events[static_cast<std::size_t>(event.state)];
  changes_.events.push_back(std::move(event));
}

void Learner::CitePosts(std::vector<PostSeq>& posts) const {
  for (const ModelSet::Entry& entry : models_->entries()) entry.model->CitePosts(posts);
  for (const WatchSet::Entry& entry : watches_.entries()) entry.model->CitePosts(posts);
}

}  // namespace groundswell::engine
