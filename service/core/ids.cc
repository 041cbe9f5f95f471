#include "core/ids.h"

#include <charconv>

namespace groundswell {
namespace {

template <typename AnyId>
std::optional<AnyId> Parse(char prefix, std::string_view text) {
  if (!text.starts_with(prefix)) return std::nullopt;
  AnyId id;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(&text.front() + 1, end, id.value);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return id;
}

}  // namespace

std::string ToString(TopicId id) { return 't' + std::to_string(id.value); }

std::string ToString(AlertId id) { return 'a' + std::to_string(id.value); }

std::optional<TopicId> ParseTopicId(std::string_view text) { return Parse<TopicId>('t', text); }

std::optional<AlertId> ParseAlertId(std::string_view text) { return Parse<AlertId>('a', text); }

}  // namespace groundswell
