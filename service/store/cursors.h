#pragma once
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/burst.h"
#include "core/ids.h"
#include "core/result.h"

namespace groundswell::store {

class Database;

// How far one receiver has come through the alert events.
struct Cursor {
  struct Sent {
    AlertId alert;
    bool ending = false;
  };

  EventSeq done;
  std::set<AlertId> open;          // Up to `done`, it has been told of them, and not of their end.
  std::map<EventSeq, Sent> ahead;  // Events after `done` that have arrived.
};

// As much of an AlertEvent as decides who gets it. It has no words, so it needs no redaction.
struct EventOutline {
  EventSeq seq;
  AlertId id;
  AlertState state = AlertState::kFiring;
  Severity severity = Severity::kNormal;
  AlertId same_as;
  bool delayed = false;
  std::vector<std::string> receivers;
  bool still_open = false;  // Its alert, by now. Known only if it is delayed.
};

class Cursors {
 public:
  explicit Cursors(Database& db) : db_(db) {}

  // Nothing if the receiver is new.
  [[nodiscard]] Result<std::optional<Cursor>> Get(std::string_view receiver) const;
  Status Set(std::string_view receiver, const Cursor& cursor);
  // What lies before a cursor: up to `limit` events after `seq`, oldest first. It reads no post.
  [[nodiscard]] Result<std::vector<EventOutline>> OutlinesAfter(EventSeq seq,
                                                                std::size_t limit) const;

 private:
  Database& db_;
};

}  // namespace groundswell::store
