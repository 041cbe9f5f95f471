#include "api/published.h"

#include "codec/redactor.h"

namespace groundswell::api {

const Snapshot& Published::snapshot() const {
  if (rules_->muted().empty()) return *unredacted_;
  std::call_once(redacting_, [this] {
    redacted_ = *unredacted_;
    codec::Redactor(rules_->muted()).Redact(redacted_);
  });
  return redacted_;
}

std::uint64_t Published::MatchesOf(std::string_view watch) const {
  const auto found = unredacted_->watch_matches.find(watch);
  return found == unredacted_->watch_matches.end() ? 0 : found->second;
}

}  // namespace groundswell::api
