#pragma once
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string_view>

#include "core/hash.h"
#include "core/ids.h"

// Most words are short and plain ASCII. These read 16 bytes of one at once and take no branch on
// its length, which is where a loop over bytes spends its time. They use the compiler's 128-bit
// vectors, which every 64-bit CPU has.
namespace groundswell::text {

inline constexpr std::size_t kBlockBytes = 16;
// So many bytes must be readable from each address that is given to these functions.
inline constexpr std::size_t kBlockPadding = kBlockBytes + 2;

using Block = std::uint8_t __attribute__((vector_size(kBlockBytes)));
static_assert(std::endian::native == std::endian::little);

inline Block LoadBlock(const char* bytes) {
  Block block;
  std::memcpy(&block, bytes, sizeof block);
  return block;
}

inline std::array<std::uint64_t, 2> Halves(auto block) {
  return std::bit_cast<std::array<std::uint64_t, 2>>(block);
}

inline Block ToLower(Block block) {
  return block | (std::bit_cast<Block>(block - 'A' < 26) & 0x20);
}

// How many ASCII letters and digits come first, up to kBlockBytes.
inline std::size_t AlnumRun(const char* bytes) {
  const Block block = LoadBlock(bytes);
  const auto [low, high] = Halves(((block | 0x20) - 'a' < 26) | (block - '0' < 10));
  const int ones = std::countr_one(low);
  return (ones + (ones / 64) * std::countr_one(high)) / 8;
}

// The hash of a folded word. A short one is filled up with zeros, so that all take one path.
inline TermHash HashTerm(std::string_view folded) {
  std::array<char, kBlockBytes> filled{};
  if (folded.size() > kBlockBytes) return {Hash(folded)};
  folded.copy(filled.data(), folded.size());
  return {Hash({filled.data(), filled.size()})};
}

struct Spelled {
  TermHash hash;
  std::uint8_t variant;  // As in Token.
};

// Nothing unless the word fits a block, and folding it is no more than writing it in lower case.
inline std::optional<Spelled> HashIfPlain(const char* word, std::size_t length) {
  if (length > kBlockBytes) return std::nullopt;
  constexpr Block kIndex = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  const auto size = static_cast<std::uint8_t>(length);
  const Block written = LoadBlock(word) & std::bit_cast<Block>(kIndex < size);
  const Block lower = ToLower(written);
  const auto stretched = (lower == ToLower(LoadBlock(word + 1))) &
                         (lower == ToLower(LoadBlock(word + 2))) & (kIndex + 2 < size);
  const auto [odd_low, odd_high] = Halves(stretched | (written >= 0x80) | (written == '\''));
  if ((odd_low | odd_high) != 0) return std::nullopt;
  const auto [upper_low, upper_high] = Halves(written ^ lower);
  constexpr std::uint64_t kMix = 0x9E3779B97F4A7C15;
  return Spelled{{Hash({reinterpret_cast<const char*>(&lower), sizeof lower})},
                 static_cast<std::uint8_t>((upper_low + (upper_high >> 1U)) * kMix >> 56U)};
}

}  // namespace groundswell::text
