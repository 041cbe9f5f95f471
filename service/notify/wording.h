#pragma once
#include <string>
#include <string_view>

#include "core/alert.h"

// What the receivers that people read say of an event.
namespace groundswell::notify {

// "9 authors since 09:11 UTC, where 0.1 were expected", and whether it looks coordinated.
std::string EvidenceInWords(const AlertEvent& event);

// The alert's page, or empty if the service has no public address.
std::string LinkTo(const AlertEvent& event, std::string_view public_url);

}  // namespace groundswell::notify
