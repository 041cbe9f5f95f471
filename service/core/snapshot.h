#pragma once
#include <array>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "core/alert.h"
#include "core/record.h"

namespace groundswell {

// Totals since the data directory was made.
struct Counts {
  std::array<std::uint64_t, kFateNames.size()> fates{};
  std::uint64_t late = 0;      // Accepted into a later slice than their own.
  std::uint64_t backfill = 0;  // Late by over an hour.
  std::uint64_t retimed = 0;   // Dated too far ahead, and given another time.
  std::array<std::uint64_t, kAlertStateNames.size()> alert_events{};

  std::uint64_t& operator[](Fate fate) { return fates[static_cast<std::size_t>(fate)]; }
  std::uint64_t operator[](Fate fate) const { return fates[static_cast<std::size_t>(fate)]; }
  [[nodiscard]] std::uint64_t settled() const { return std::reduce(fates.begin(), fates.end()); }

  friend bool operator==(const Counts&, const Counts&) = default;
};

// The alert that a bursting topic has raised, with its numbers as they stand.
struct BurstView {
  AlertId alert;
  std::string watch;
  Evidence evidence;

  friend bool operator==(const BurstView&, const BurstView&) = default;
};

// A topic in words.
struct TopicView {
  TopicId id;
  std::string model;
  std::string label;
  std::vector<std::string> terms;
  std::vector<float> weights;  // One for each term.
  double share = 0;
  std::uint64_t posts = 0;
  Time born;
  Time last_post;
  std::vector<Example> examples;
  std::optional<BurstView> burst;
  // As in AlertEvent.
  std::string headline;
  std::vector<std::string> links;

  friend bool operator==(const TopicView&, const TopicView&) = default;
};

// A topic at one time.
struct TopicPoint {
  Time time;
  TopicView topic;
};

// One model's topics at one time.
struct Listing {
  Time time;
  std::vector<TopicView> topics;
};

// What the topics under one name of the `model` setting are.
enum class ModelKind : std::uint8_t {
  kThemes,    // What the feed is about.
  kRising,    // Only the themes that are rising now.
  kDetector,  // The stories that are breaking now, each with its alert.
};

struct ModelView {
  std::string name;
  std::vector<TopicView> topics;
  ModelKind kind = ModelKind::kThemes;

  friend bool operator==(const ModelView&, const ModelView&) = default;
};

// The topics of every model at one time.
struct Frame {
  Time time;

  std::vector<ModelView> models;

  friend bool operator==(const Frame&, const Frame&) = default;
};

// How full one bounded table is.
struct TableView {
  std::string owner;
  std::string name;
  std::size_t size = 0;
  std::size_t cap = 0;
};

// All that the engine shows, copied out of it so that any thread may read.
struct Snapshot {
  std::optional<Time> time;  // Of the latest sealed post.
  std::vector<ModelView> models;
  std::vector<TopicView> watched;  // Bursting inside watches, strongest first.
  std::map<std::string, std::uint64_t, std::less<>> watch_matches;  // Posts, by watch.
  Counts counts;
  std::size_t pending = 0;  // Records that wait for their slice to seal.
  std::size_t alerts_open = 0;
  double warm_up = 1;
  std::vector<TableView> tables;
};

}  // namespace groundswell
