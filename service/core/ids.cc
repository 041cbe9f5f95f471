#include "core/ids.h"

#include <charconv>

namespace groundswell {

std::string ToString(TopicId id) { return 't' + std::to_string(id.value); }

std::string ToString(AlertId id) { return 'a' + std::to_string(id.value); }

std::optional<TopicId> ParseTopicId(std::string_view text) {
  if (!text.starts_with('t')) return std::nullopt;
  TopicId id;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(&text.front() + 1, end, id.value);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return id;
}

}  // namespace groundswell
