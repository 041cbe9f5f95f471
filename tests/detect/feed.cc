#include "detect/feed.h"

#include <cmath>
#include <ostream>

#include "text/fold.h"

namespace groundswell::detect {

Plot HarbourFire() {
  return {{"explosion", "harbour", "warehouse"},
          {"smoke", "windows", "sirens", "crews", "flames", "docks", "evacuated", "blast", "shook",
           "injured", "plume", "cranes"}};
}

Plot MinisterResigns() {
  return {{"minister", "resigns", "Okafor"},
          {"cabinet", "scandal", "letter", "statement", "budget", "successor", "parliament",
           "inquiry", "pressure", "treasury", "allies", "vote"}};
}

Feed::Feed(const Options& options)
    : now(options.start),
      gap(options.gap),
      options_(options),
      random_(options.seed),
      slices_(options.vocabulary),
      model_(NewModel(options.model)) {}

std::unique_ptr<Detector> Feed::NewModel(const DetectorOptions& options) {
  const auto is_erased = [this](PostSeq /*seq*/, PostKey post, AuthorKey author) {
    return erased_.contains(post.value) || erased_.contains(author.value);
  };
  return CreateDetector(options, {slices_.vocabulary(), topic_ids_, is_erased}).value();
}

std::string Feed::SmallTalk(std::size_t words) {
  std::string text;
  for (std::size_t i = 0; i < words; ++i) {
    // Zipf's law, less its few commonest words, which a real feed loses as stop words.
    const double rank = 10 * std::pow(1 + static_cast<double>(options_.words) / 10, Chance());
    text += ' ';
    for (auto rest = static_cast<std::size_t>(rank); rest > 0; rest /= 50) {
      text += "bdfgklmnpz"[rest % 10];
      text += "aeiou"[rest / 10 % 5];
    }
    text += 'x';
  }
  return text;
}

std::string Feed::Retelling(const Plot& plot) {
  std::string text;
  const std::size_t skipped = random_() % (plot.names.size() + 1);
  for (std::size_t i = 0; i < plot.names.size(); ++i) {
    if (i != skipped) text += plot.names[i] + ' ';
  }
  for (int i = 0; i < 2; ++i) text += plot.details[random_() % plot.details.size()] + ' ';
  return text + SmallTalk(3);
}

std::string Feed::Post(const std::string& text, const std::string& author,
                       const std::string& reply_to) {
  using std::chrono::floor;
  using std::chrono::seconds;
  if (played_ < posts_.size() && (floor<seconds>(posts_.back().time) != floor<seconds>(now) ||
                                  posts_.size() - played_ == Slice::kMaxPosts)) {
    Play();
  }
  std::string id = std::to_string(posts_.size());
  posts_.push_back({id, now, author.empty() ? "author " + id : author, text, backfill, reply_to});
  now += gap;
  return id;
}

void Feed::Chatter(std::size_t posts) {
  for (std::size_t i = 0; i < posts; ++i) Post(SmallTalk(6));
}

void Feed::Mix(std::size_t times, std::size_t between, const Writer& write) {
  for (std::size_t i = 0; i < times; ++i) {
    write();
    Chatter(between);
  }
}

std::vector<testing_support::TextPost> Feed::Tell(const Plot& plot, std::size_t posts,
                                                  std::size_t between) {
  std::vector<testing_support::TextPost> told;
  Mix(posts, between, [&] {
    Post(Retelling(plot));
    told.push_back(posts_.back());
    ++told_;
  });
  return told;
}

void Feed::Play() {
  if (played_ == posts_.size()) return;
  if (restart_every > 0 && ++slice_count_ % restart_every == 0) Restart();
  const Slice slice = slices_.Make(std::span(posts_).subspan(played_));
  played_ = posts_.size();
  Outcome outcome;
  if (!slices_.evicted().empty()) model_->ForgetTerms(slices_.evicted(), outcome);
  model_->Learn(slice, outcome);
  CHECK(outcome.assignments.size() == slice.posts.size());
  Keep(outcome, slice.time);
}

void Feed::Keep(const Outcome& outcome, Time time) {
  for (const Burst& burst : outcome.bursts) {
    Event& event = events_.emplace_back(Event{.burst = burst, .time = time, .told = told_});
    for (const WeightedTerm& term : burst.terms) {
      event.words.emplace_back(slices_.vocabulary().Spelling(term.term));
    }
  }
}

void Feed::Tick() {
  Outcome outcome;
  model().Learn({.time = now}, outcome);
  Keep(outcome, now);
}

void Feed::Erase(Erasure::Of of, const std::string& name) {
  const Erasure erasure{of, Hash(name)};
  Outcome outcome;
  model().Erase({&erasure, 1}, outcome);
  erased_.insert(Hash(name));
  Keep(outcome, now);
}

void Feed::Restart() {
  auto restored = NewModel(options_.model);
  CHECK(restored->Restore(model_->Save()).ok());
  model_ = std::move(restored);
}

Detector& Feed::model() {
  Play();
  return *model_;
}

std::vector<Feed::Event> Feed::Events() {
  Play();
  return events_;
}

std::vector<Feed::Event> Feed::Events(AlertState state) {
  std::vector<Event> events = Events();
  std::erase_if(events, [state](const Event& event) { return event.burst.state != state; });
  return events;
}

std::optional<TermId> Feed::TermOf(const std::string& word) {
  Play();
  return slices_.vocabulary().Find(text::HashFolded(word));
}

Explanation Feed::Explain(const std::string& word, Time at) {
  return model().Explain(text::ClueOfWord(word), at);
}

void PrintTo(const Feed::Event& event, std::ostream* out) {
  *out << FormatTime(event.time) << " state " << static_cast<int>(event.burst.state)
       << (event.burst.volume ? " volume" : " story") << " authors " << event.burst.evidence.authors
       << " score " << event.burst.evidence.score;
  for (const std::string& word : event.words) *out << ' ' << word;
}

}  // namespace groundswell::detect
