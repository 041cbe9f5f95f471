#include "codec/wording.h"

#include <fmt/core.h>

#include "text/one_line.h"

namespace groundswell::codec {
namespace {

constexpr std::size_t kLongestLead = 200;

std::string StepOf(const AlertEvent& event) {
  return fmt::format("{} {}{}", ToString(event.id), Name(event.state),
                     event.watch.empty() ? "" : " in " + event.watch);
}

std::string FiguresOf(const Evidence& evidence) {
  return fmt::format("{} authors, {:.1f} expected{}", evidence.authors, evidence.expected_authors,
                     evidence.coordinated ? ", coordinated" : "");
}

}  // namespace

std::string Lead(const AlertEvent& event) {
  return text::OneLine(event.headline.empty() ? event.label : event.headline, kLongestLead);
}

std::string Summary(const AlertEvent& event) {
  return fmt::format("{} ({}, {})", StepOf(event), Name(event.evidence.severity),
                     FiguresOf(event.evidence));
}

std::string SummaryWithLead(const AlertEvent& event) {
  return fmt::format("{}, {}: {} ({})", StepOf(event), Name(event.evidence.severity), Lead(event),
                     FiguresOf(event.evidence));
}

std::string EvidenceInWords(const AlertEvent& event) {
  const Evidence& evidence = event.evidence;
  std::string words =
      fmt::format("{} authors since {} UTC, where {:.1f} were expected.", evidence.authors,
                  FormatTime(evidence.started).substr(11, 5), evidence.expected_authors);
  if (evidence.coordinated) {
    words += fmt::format(
        " It looks coordinated: {:.0f}% of the posts are copies, and three authors "
        "wrote {:.0f}%.",
        100 * evidence.copy_share, 100 * evidence.top_author_share);
  }
  return words;
}

std::string LinkTo(const AlertEvent& event, std::string_view public_url) {
  return public_url.empty() ? "" : fmt::format("{}/#/alerts/{}", public_url, ToString(event.id));
}

}  // namespace groundswell::codec
