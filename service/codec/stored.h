#pragma once
#include <optional>
#include <string_view>

#include "core/alert.h"
#include "core/journal.h"
#include "core/record.h"
#include "proto/shared.pb.h"

// The core types as they are stored.
namespace groundswell::codec {

// The share of the notifications of 0.1.0 that were news, on the feeds of docs/detection.md.
inline constexpr double kConfidenceInFormat1 = 0.24;

void Write(const Parsed& parsed, proto::Record& out);
// With its place in the log.
void Write(const Record& record, proto::Record& out);
void Write(const Example& example, proto::Example& out);
void Write(const Watch& watch, proto::Watch& out);
void Write(const Mute& mute, proto::Mute& out);
void Write(const Rules& rules, proto::Rules& out);
void Write(const Watermark& watermark, proto::JournalEntry::Watermark& out);
void Write(const ScheduledEdit& scheduled, proto::JournalEntry::ScheduledEdit& out);
void Write(const JournalEntry& entry, proto::JournalEntry& out);
// Leaves out what the posts say.
void Write(const AlertEvent& event, proto::AlertEvent& out);

// It points into `record`.
Parsed Read(const proto::Record& record);
Example Read(const proto::Example& example);
Watch Read(const proto::Watch& watch);
Mute Read(const proto::Mute& mute);
Rules Read(const proto::Rules& rules);
Watermark Read(const proto::JournalEntry::Watermark& watermark);
ScheduledEdit Read(const proto::JournalEntry::ScheduledEdit& scheduled);
JournalEntry Read(const proto::JournalEntry& entry);
AlertEvent Read(const proto::AlertEvent& event);

template <typename Message>
[[nodiscard]] bool Parse(std::string_view bytes, Message& message) {
  return message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

inline std::optional<Time> TimeIf(bool present, std::int64_t millis) {
  return present ? std::optional(FromMillis(millis)) : std::nullopt;
}

}  // namespace groundswell::codec
