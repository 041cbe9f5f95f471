#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace groundswell::formats {

enum class Field : std::uint8_t { kId, kText, kTime, kAuthor, kLang, kUrl };
inline constexpr std::size_t kFieldCount = 6;

struct FieldMatch {
  Field field;
  std::size_t rank;  // Where a record has several names for one field, the lowest wins.
};

// The field that exports usually mean by this name, whatever its case, spaces and underscores.
std::optional<FieldMatch> MatchUsualName(std::string_view name);

}  // namespace groundswell::formats
