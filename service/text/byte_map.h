#pragma once
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace groundswell::text {

// A text with all that the tokeniser asks of its ASCII bytes worked out by vector instructions.
// Finding a word then takes no branch on its length, which is where a loop over bytes spends its
// time. Valid until the thread maps another text.
struct ByteMap {
  static constexpr std::size_t kPadding = 16;

  // One bit for each byte.
  struct Bits {
    static_assert(std::endian::native == std::endian::little);
    static constexpr std::size_t kAtOnce = 56;

    // The low kAtOnce bits are those from `at` on. Requires a byte of the text, or its end.
    [[nodiscard]] std::uint64_t From(std::size_t at) const {
      std::uint64_t bits = 0;
      std::memcpy(&bits, reinterpret_cast<const char*>(words) + at / 8, sizeof bits);
      return bits >> (at % 8);
    }
    // The first byte from `at` on whose bit is clear.
    [[nodiscard]] std::size_t EndOfRun(std::size_t at) const {
      for (std::size_t run = kAtOnce; run >= kAtOnce; at += run) run = std::countr_one(From(at));
      return at;
    }

    std::uint64_t* words = nullptr;
  };

  std::string_view text;  // Followed by kPadding zeros.
  char* lower = nullptr;  // The same, with A to Z in lower case.
  Bits alnum;             // ASCII letters and digits.
  Bits visible;           // ASCII above the space.
  Bits opening;           // A token, an entity or markup may start here, or the text may end.
  // A word that holds none of these and is not followed by one ends with its letters, and folds to
  // its lower case: bytes beyond ASCII, apostrophes, a letter that comes three times running, and a
  // dot or colon as links have them.
  Bits tricky;
};

ByteMap MapBytes(std::string_view text);

}  // namespace groundswell::text
