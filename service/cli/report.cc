#include "cli/report.h"

#include <fmt/format.h>

#include "codec/wording.h"
#include "text/one_line.h"

namespace groundswell::cli {
namespace {

constexpr std::size_t kTopicsShown = 10;
constexpr std::size_t kPostCharacters = 110;

std::string Grouped(std::uint64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string ReportTopics(const ModelView& model) {
  std::string out = fmt::format("Topics of {}\n", model.name);
  for (const TopicView& topic :
       std::span(model.topics).first(std::min(model.topics.size(), kTopicsShown))) {
    out +=
        fmt::format("  {:>8} {:5.1f}%  {}\n", ToString(topic.id), 100 * topic.share, topic.label);
    out += fmt::format("{:19}{}\n", "", fmt::join(topic.terms, " "));
  }
  return out + (model.topics.empty() ? "  none\n\n" : "\n");
}

std::string ReportAlerts(std::span<const AlertEvent> events) {
  std::string out = "Alerts\n";
  for (const AlertEvent& event : events) {
    if (event.state == AlertState::kResolved) continue;
    out += fmt::format("  {}Z  {}\n", FormatTime(event.time).substr(0, 19),
                       codec::SummaryWithLead(event));
    if (!event.posts.empty() && !event.posts.front().text.empty() &&
        event.posts.front().text != event.headline) {
      out +=
          fmt::format("{:24}> {}\n", "", text::OneLine(event.posts.front().text, kPostCharacters));
    }
  }
  return out + (events.empty() ? "  none\n\n" : "\n");
}

}  // namespace

std::string Report(const Snapshot& snapshot, std::span<const AlertEvent> events,
                   std::span<const std::string> rejections) {
  std::string out;
  bool can_alert = false;
  for (const ModelView& model : snapshot.models) {
    can_alert = can_alert || model.kind == ModelKind::kDetector;
    if (model.kind != ModelKind::kDetector) out += ReportTopics(model);
  }
  if (can_alert) out += ReportAlerts(events);
  for (const auto& [watch, matches] : snapshot.watch_matches) {
    out += fmt::format("The watch {} matched {} posts.\n", watch,
                       matches == 0 ? "no" : Grouped(matches));
  }
  if (snapshot.warm_up < 1) {
    out += fmt::format(
        "The posts ended during the warm-up, at {:.0f}%, when only the plainest stories "
        "raise alerts.\n",
        100 * snapshot.warm_up);
  }
  return out + ReportCounts(snapshot.counts, rejections);
}

std::string ReportCounts(const Counts& counts, std::span<const std::string> rejections) {
  std::vector<std::string> parts;
  for (std::size_t fate = 0; fate < counts.fates.size(); ++fate) {
    if (fate == 0 || counts.fates[fate] > 0) {
      parts.push_back(fmt::format("{} {}", Grouped(counts.fates[fate]), kFateNames[fate]));
    }
  }
  std::string out =
      fmt::format("{} records: {}\n", Grouped(counts.settled()), fmt::join(parts, ", "));
  if (counts.retimed > 0) {
    out += fmt::format("  {} dated over an hour after all others, and given the time before\n",
                       Grouped(counts.retimed));
  }
  for (const std::string& rejection : rejections) out += fmt::format("  {}\n", rejection);
  return out;
}

}  // namespace groundswell::cli
