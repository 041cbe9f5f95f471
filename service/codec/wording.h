#pragma once
#include <string>
#include <string_view>

#include "core/alert.h"

// What people are told of an event, in a terminal, the log or a receiver.
namespace groundswell::codec {

// The headline on one line, or the label if there is none. It is post text.
std::string Lead(const AlertEvent& event);

// "a17 firing (major, 9 authors, 0.1 expected)". It has no wording, which no delete could reach.
std::string Summary(const AlertEvent& event);

// "a17 firing, major: A warehouse has blown up at the harbour (9 authors, 0.1 expected)"
std::string SummaryWithLead(const AlertEvent& event);

// "9 authors since 09:11 UTC, where 0.1 were expected", and whether it looks coordinated.
std::string EvidenceInWords(const AlertEvent& event);

// The alert's page, or empty if the service has no public address.
std::string LinkTo(const AlertEvent& event, std::string_view public_url);

}  // namespace groundswell::codec
