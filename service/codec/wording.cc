#include "codec/wording.h"

#include <fmt/core.h>

namespace groundswell::codec {

std::string Summary(const AlertEvent& event) {
  return fmt::format("{} {}{}: {} ({} authors, {:.1f} expected{})", ToString(event.id),
                     Name(event.state), event.watch.empty() ? "" : " in " + event.watch,
                     event.label, event.evidence.authors, event.evidence.expected_authors,
                     event.evidence.coordinated ? ", coordinated" : "");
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
