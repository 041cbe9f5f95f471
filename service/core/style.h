#pragma once
#include <cstdint>

namespace groundswell {

// How a post is written, whatever it is about. Reports and chat differ in this in most languages.
struct Style {
  // Stored by number.
  enum Mark : std::uint16_t {
    kLink = 1,
    kQuestion = 2,
    kExclamation = 4,
    kFirstPerson = 8,
    kNumber = 16,
    kAddressed = 32,   // It opens with a mention, or has an emoji: it speaks to someone.
    kQuoted = 64,      // It quotes, or has a colon, as after a source's name.
    kTagged = 128,     // It has a hashtag.
    kReporting = 256,  // It cites or announces: "says", "confirmed", "breaking".
    kChatty = 512,     // It guesses, swears, or speaks of "me" or "you".
    kBorrowed = 1024,  // Most of its words are those of a card or a quoted post.
  };

  std::uint16_t marks = 0;
  std::uint8_t tokens = 0;       // These stop at 255.
  std::uint8_t capitalised = 0;  // Tokens that start with an ASCII capital.
  std::uint8_t tags = 0;         // Hashtags, cashtags and mentions.

  [[nodiscard]] bool Has(Mark mark) const { return (marks & mark) != 0; }
  friend bool operator==(Style, Style) = default;
};

}  // namespace groundswell
