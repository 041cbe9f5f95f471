#pragma once
#include <optional>

#include "codec/stored.h"
#include "store/database.h"

// Reading a table whose values are messages of proto/.
namespace groundswell::store {

inline Error Unreadable(const Key& key) {
  return {Code::kDamaged, std::string("the store has an unreadable record in its table '") +
                              static_cast<char>(key.table()) + "'; restore a backup"};
}

template <typename Message>
Result<std::optional<Message>> GetMessage(const Database& db, const Key& key) {
  ASSIGN_OR_RETURN(const auto bytes, db.Get(key));
  if (!bytes) return std::nullopt;
  Message message;
  if (!codec::Parse(*bytes, message)) return Unreadable(key);
  return message;
}

// `visit(key, message)` returns false to stop.
template <typename Message, typename Visit>
Status ScanMessages(const Database& db, const Key& from, const Key& to, Order order, Visit visit) {
  Message message;
  bool readable = true;
  RETURN_IF_ERROR(db.Scan(from, to, order, [&](const Key& key, std::string_view value) {
    readable = codec::Parse(value, message);
    return readable && visit(key, message);
  }));
  return readable ? Status() : Unreadable(from);
}

}  // namespace groundswell::store
