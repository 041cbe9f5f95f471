#pragma once
#include <string>
#include <variant>
#include <vector>

namespace groundswell {

// Which posts a watch sees. Each entry is a term or a phrase; an empty list asks nothing.
struct WatchFilter {
  std::vector<std::string> any;
  std::vector<std::string> all;
  std::vector<std::string> none;
  std::vector<std::string> languages;

  friend bool operator==(const WatchFilter&, const WatchFilter&) = default;
};

struct Watch {
  std::string id;
  WatchFilter filter;
  double sensitivity = 1;
  std::vector<std::string> receivers;  // By name. With none, all of them.
  bool read_only = false;              // It comes from the configuration.

  friend bool operator==(const Watch&, const Watch&) = default;
};

// Has a term or an author, not both.
struct Mute {
  std::string id;
  std::string term;
  std::string author;
  bool read_only = false;

  friend bool operator==(const Mute&, const Mute&) = default;
};

// All that can change a result and can be changed while a feed runs.
struct Rules {
  double sensitivity = 1;
  std::vector<std::string> stop_words;
  std::vector<Watch> watches;  // Both in order of id.
  std::vector<Mute> mutes;

  friend bool operator==(const Rules&, const Rules&) = default;
};

// Each adds the rule, or replaces the one with its id.
struct UpsertWatch {
  Watch watch;

  friend bool operator==(const UpsertWatch&, const UpsertWatch&) = default;
};
struct UpsertMute {
  Mute mute;

  friend bool operator==(const UpsertMute&, const UpsertMute&) = default;
};

// Each does nothing if no rule has the id.
struct DeleteWatch {
  std::string id;

  friend bool operator==(const DeleteWatch&, const DeleteWatch&) = default;
};
struct DeleteMute {
  std::string id;

  friend bool operator==(const DeleteMute&, const DeleteMute&) = default;
};

// For a start with another configuration.
struct ReplaceRules {
  Rules rules;

  friend bool operator==(const ReplaceRules&, const ReplaceRules&) = default;
};

using RuleEdit = std::variant<UpsertWatch, DeleteWatch, UpsertMute, DeleteMute, ReplaceRules>;

}  // namespace groundswell
