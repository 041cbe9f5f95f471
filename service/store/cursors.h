#pragma once
#include <optional>
#include <set>
#include <string_view>

#include "core/ids.h"
#include "core/result.h"

namespace groundswell::store {

class Database;

// How far one receiver has come through the alert events.
struct Cursor {
  EventSeq done;
  std::set<AlertId> open;  // It has been told of their start, and not of their end.
};

class Cursors {
 public:
  explicit Cursors(Database& db) : db_(db) {}

  // Nothing if the receiver is new.
  [[nodiscard]] Result<std::optional<Cursor>> Get(std::string_view receiver) const;
  Status Set(std::string_view receiver, const Cursor& cursor);

 private:
  Database& db_;
};

}  // namespace groundswell::store
