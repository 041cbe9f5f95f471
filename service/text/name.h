#pragma once
#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <memory>
#include "text/forms.h"
#include "text/passage.h"

namespace groundswell::text {

// Where a text holds a name, in bytes.
struct Mention {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  friend auto operator<=>(Mention, Mention) = default;
};

// What a user asks for in a watch, a mute or a search, and the one rule for finding it.
//
//   words      whole, together and in order, in any spelling that folds the same and with any of
//              their affixes; or run together as a hashtag or a mention
//   #tag       the same, but no mention
//   @name      that mention alone, on any host
//   a link     itself, with any parameters besides its own
//   site.com   also its links, and those of its subdomains
class Name {
 public:
  explicit Name(std::string_view written) : Name(written, /*with_respacing=*/true) {}

  // It has no word, and matches nothing.
  [[nodiscard]] bool empty() const { return keys_.empty(); }
  // A passage that holds it has one of these among its keys.
  [[nodiscard]] std::span<const TermHash> keys() const { return keys_; }
  // Whether such a key is also proof.
  [[nodiscard]] bool is_simple() const { return is_simple_; }
  // A closer look than keys() gives, for when the text is not at hand. `has(key)` is of a passage.
  template <typename Has>
  [[nodiscard]] bool MayBeIn(Has has) const {
    return std::ranges::any_of(whole_keys_, has) || (respaced_ && respaced_->MayBeIn(has)) ||
           (!part_keys_.empty() && std::ranges::all_of(part_keys_, [&has](const StemKeys& keys) {
             return std::ranges::any_of(keys, has);
           }));
  }

  [[nodiscard]] bool IsIn(Passage& passage) const;
  void Find(Passage& passage, std::vector<Mention>& mentions) const;

 private:
  struct Word {
    Piece piece;
    StemKeys stems;
  };

  Name(std::string_view written, bool with_respacing);
  void ReadLink(std::string_view url);
  void ReadWords(Passage& passage);
  [[nodiscard]] bool IsToken(const Token& token, std::string_view spelling) const;
  [[nodiscard]] bool IsLink(std::string_view url) const;
  [[nodiscard]] bool StartsAt(std::span<const Piece> pieces, Passage& passage) const;
  [[nodiscard]] bool CutsAWord(std::string_view text, Mention found) const;

  std::vector<Word> words_;
  TermHash joined_;  // 0 if it cannot be a hashtag or a mention.
  TermHash handle_;  // Of a name that is a mention, and matches nothing else. Or 0.
  bool as_mention_ = true;
  std::string host_;  // In lower case. Empty unless it is a link or a site.
  std::string path_;
  std::vector<std::string> parameters_;

  std::shared_ptr<const Name> respaced_;  // Arabic and Korean write a name as one word or as two.

  std::vector<TermHash> keys_;
  StemKeys whole_keys_;              // One of these,
  std::vector<StemKeys> part_keys_;  // or one of each of these.
  bool is_simple_ = false;
};

}  // namespace groundswell::text
