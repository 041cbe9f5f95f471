#pragma once
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/burst.h"
#include "core/erasure.h"
#include "core/ids.h"
#include "core/time.h"

namespace groundswell {

// A post that is shown. With no text, it has been erased.
struct Example {
  static constexpr std::size_t kLongestText = 1200;  // Bytes. A longer one is shown cut.

  PostKey key;
  AuthorKey author_key;
  Time time;
  std::string id;
  std::string text;
  std::string author;
  std::string handle;
  std::string url;
  std::string ties;  // As in Provenance.
  bool edited = false;
  bool earliest = false;  // One of the first posts of its story.

  // Leaves what identifies the post, and nothing that it said or who said it.
  void Blank() { text = author = handle = url = ties = ""; }
  [[nodiscard]] Provenance provenance() const {
    return {key, author_key, NameOfAuthor(author, handle), ties};
  }

  friend bool operator==(const Example&, const Example&) = default;
};

inline constexpr auto kAlertStateNames =
    std::to_array<std::string_view>({"firing", "escalated", "resolved", "retracted"});

constexpr std::string_view Name(AlertState state) {
  return kAlertStateNames[static_cast<std::size_t>(state)];
}

// One step in the life of an alert.
struct AlertEvent {
  AlertId id;
  EventSeq seq;
  AlertState state = AlertState::kFiring;
  TopicId topic;
  Time time;  // The latest post time in the deciding slice.
  std::string label;
  std::string first_label;  // The one that it fired under.
  std::vector<std::string> terms;
  Evidence evidence;
  std::vector<Example> posts;          // The most typical first.
  std::string watch;                   // Empty for the whole feed.
  bool volume = false;                 // As in Burst.
  std::vector<std::string> receivers;  // The watch's own, if it names any.
  std::optional<Time> logged;          // When the deciding record entered the log.
  bool delayed = false;                // Set from `logged` when the event is stored.
  std::vector<Clue> link_keys;         // Of the links that its posts share most.
  AlertId
      same_as;  // An open alert, of the whole feed or of a watch, that has just told this. Or 0.

  // Never stored or shown: the posts of the earlier events that its labels were worded from.
  std::vector<Example> sources;
  // These two are never stored. They are taken from `posts` when the event is shown.
  std::string headline;
  std::vector<std::string> links;

  friend bool operator==(const AlertEvent&, const AlertEvent&) = default;
};

}  // namespace groundswell
