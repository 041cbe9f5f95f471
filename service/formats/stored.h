#pragma once
#include <optional>
#include <string_view>

#include "core/alert.h"
#include "core/journal.h"
#include "core/record.h"
#include "formats/batch_builder.h"
#include "proto/shared.pb.h"

// The core types as they are stored.
namespace groundswell::formats {

void Write(const Record& record, proto::Record& out);
void Write(const Example& example, proto::Example& out);
void Write(const Watch& watch, proto::Watch& out);
void Write(const Rules& rules, proto::Rules& out);
void Write(const Release& release, proto::JournalEntry::Release& out);
void Write(const RulesChange& change, proto::JournalEntry::RulesChange& out);
void Write(const JournalEntry& entry, proto::JournalEntry& out);
// Leaves out what the posts say.
void Write(const AlertEvent& event, proto::AlertEvent& out);

// Adds exactly one record.
void Read(const proto::Record& record, BatchBuilder& out);
Example Read(const proto::Example& example);
Watch Read(const proto::Watch& watch);
Rules Read(const proto::Rules& rules);
Release Read(const proto::JournalEntry::Release& release);
RulesChange Read(const proto::JournalEntry::RulesChange& change);
JournalEntry Read(const proto::JournalEntry& entry);
AlertEvent Read(const proto::AlertEvent& event);

template <typename Message>
[[nodiscard]] bool Parse(std::string_view bytes, Message& message) {
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

inline std::optional<Time> TimeIf(bool present, std::int64_t millis) {
  return present ? std::optional(FromMillis(millis)) : std::nullopt;
}

}  // namespace groundswell::formats
