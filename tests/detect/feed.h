#pragma once
#include <chrono>
#include <functional>
#include <memory>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "detect/detector.h"
#include "support/slice_maker.h"

namespace groundswell::detect {

// A story's names, of which each post has two or more, and the details that posts pick from.
struct Plot {
  std::vector<std::string> names;
  std::vector<std::string> details;
};
Plot HarbourFire();
Plot MinisterResigns();

// Writes posts, plays them to one model in slices of a second, and keeps what it reports.
class Feed {
 public:
  // A Monday, at midnight.
  static constexpr Time kStart = FromMillis(1'709'510'400'000);

  struct Options {
    Duration gap = std::chrono::milliseconds(300);  // From one post to the next.
    std::size_t words = 3000;                       // Of the chatter.
    std::uint64_t seed = 1;
    Time start = kStart;
    std::size_t vocabulary = 1U << 14;
    DetectorOptions model;
  };
  struct Event {
    Burst burst;
    Time time;
    std::vector<std::string> words;
    std::size_t told = 0;  // The posts of stories that had been written by then.

    friend bool operator==(const Event&, const Event&) = default;
  };
  using Writer = std::function<void()>;

  explicit Feed(const Options& options);

  // Adds a post and returns its id. With no `author`, a new one writes it.
  std::string Post(const std::string& text, const std::string& author = "",
                   const std::string& reply_to = "");
  void Chatter(std::size_t posts);
  // Calls `write` so many times, each followed by `between` posts of chatter.
  void Mix(std::size_t times, std::size_t between, const Writer& write);
  // New authors tell the plot in their own words. Returns their posts.
  std::vector<testing_support::TextPost> Tell(const Plot& plot, std::size_t posts,
                                              std::size_t between);
  std::string SmallTalk(std::size_t words);
  std::string Retelling(const Plot& plot);
  // From 0 to 1.
  double Chance() { return static_cast<double>(random_() >> 11) * 0x1p-53; }

  void Wait(Duration span) { now += span; }
  // Sends a slice with no posts, as a watch with an active alert gets.
  void Tick();
  void Erase(Erasure::Of of, const std::string& name);
  // Replaces the model with one restored from it.
  void Restart();

  // These play the open slice first.
  Detector& model();
  std::vector<Event> Events();
  std::vector<Event> Events(AlertState state);
  std::vector<Event> Alerts() { return Events(AlertState::kFiring); }
  Explanation Explain(const std::string& word, Time at);

  [[nodiscard]] const std::string& TextOf(PostSeq post) const { return posts_[post.value].text; }
  [[nodiscard]] const std::string& IdOf(PostSeq post) const { return posts_[post.value].id; }
  [[nodiscard]] std::optional<TermId> TermOf(const std::string& word);
  [[nodiscard]] std::unique_ptr<Detector> NewModel(const DetectorOptions& options);

  Time now;
  Duration gap;
  bool backfill = false;
  std::size_t restart_every = 0;  // Slices.

 private:
  void Play();
  void Keep(const Outcome& outcome, Time time);

  Options options_;
  std::mt19937_64 random_;
  testing_support::SliceMaker slices_;
  TopicIds topic_ids_;
  std::unique_ptr<Detector> model_;
  std::vector<testing_support::TextPost> posts_;
  std::size_t played_ = 0;
  std::size_t slice_count_ = 0;
  std::size_t told_ = 0;
  std::vector<Event> events_;
  std::set<std::uint64_t> erased_;
};

void PrintTo(const Feed::Event& event, std::ostream* out);

}  // namespace groundswell::detect
