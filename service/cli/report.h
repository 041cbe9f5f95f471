#pragma once
#include <span>
#include <string>
#include <string_view>

#include "core/alert.h"
#include "core/snapshot.h"

// Results as text for a terminal.
namespace groundswell::cli {

// Each model's leading topics, then the alerts, then what became of the records.
std::string Report(const Snapshot& snapshot, std::span<const AlertEvent> events,
                   std::span<const std::string> rejections);

// "1,200 records: 1,190 accepted, 10 duplicate", and then each rejection on a line.
std::string ReportCounts(const Counts& counts, std::span<const std::string> rejections);

}  // namespace groundswell::cli
