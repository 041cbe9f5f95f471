#pragma once
#include <string>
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

}  // namespace groundswell
