#include "text/tokenizer.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "core/hash.h"
#include "text/byte_map.h"
#include "text/characters.h"
#include "text/fold.h"
#include "text/forms.h"
#include "text/markup.h"
#include "text/unspaced.h"

namespace groundswell::text {
namespace {

constexpr std::size_t kLongestWord = 128;
constexpr std::size_t kLongestUrl = 2048;
constexpr std::size_t kLongestHost = 64;
constexpr std::size_t kLongestEntity = 10;

// Japanese writes its grammar in hiragana, and a dictionary cuts that into short pieces.
bool IsUnspacedParticle(std::string_view word) {
  const Character first = CharacterAt(word, 0);
  if (first.end == word.size()) return !u_hasBinaryProperty(first.code, UCHAR_IDEOGRAPHIC);
  std::size_t letters = 0;
  for (Character c = first; c.code != 0; c = CharacterAt(word, c.end)) {
    const bool hiragana = (c.code >= U'ぁ' && c.code <= U'ゟ') || c.code == U'ー';
    if (!hiragana || ++letters > 4) return false;
  }
  return true;
}

// `length` bytes, up to 16, and then zeros.
ShortTerm LoadShort(const char* bytes, std::size_t length) {
  static constexpr auto kMasks = [] {
    std::array<ShortTerm, sizeof(ShortTerm) + 1> masks{};
    for (std::size_t size = 0; size < masks.size(); ++size) {
      for (std::size_t i = 0; i < size; ++i) masks[size][i / 8] |= 0xFFULL << (i % 8 * 8);
    }
    return masks;
  }();
  ShortTerm word;
  std::memcpy(word.data(), bytes, sizeof word);
  return {word[0] & kMasks[length][0], word[1] & kMasks[length][1]};
}

constexpr std::uint64_t LowBits(std::size_t count) { return (1ULL << count) - 1; }

// One pass over one text. Each Scan function takes the offset at which a token may start, and
// returns the offset at which to go on.
class Scanner {
 public:
  // `tokens` has room for one for each byte.
  Scanner(std::string_view text, Token* tokens)
      : map_(MapBytes(text)), text_(map_.text), first_(tokens), next_(tokens) {}

  // Returns the end of the tokens.
  Token* Run() {
    constexpr std::size_t kLongestSkip = ByteMap::Bits::kAtOnce - sizeof(ShortTerm) - 2;
    for (std::size_t at = 0; at < text_.size();) {
      const int skip = std::countr_zero(map_.opening.From(at) | 1ULL << kLongestSkip);
      const std::uint64_t alnum = map_.alnum.From(at) >> skip;
      const std::uint64_t tricky = map_.tricky.From(at) >> skip;
      const std::size_t length = std::countr_one(alnum & LowBits(sizeof(ShortTerm) + 1));
      at += skip;
      // Most tokens are short, plain words.
      if (length - 1 < sizeof(ShortTerm) && (tricky & LowBits(length + 1)) == 0 &&
          !IsAsciiDigit(text_[at])) {
        EmitShort(at, 0, length, length == 1 ? TokenKind::kParticle : TokenKind::kWord);
        at += length;
      } else if (at < text_.size()) {
        at = length > 0 ? ScanWord(at) : ScanOther(at);
      }
    }
    if (has_unspaced_) DemoteBoilerplate(text_, {first_, next_});
    return next_;
  }

 private:
  [[nodiscard]] char ByteAt(std::size_t at) const { return *(text_.data() + at); }

  [[gnu::always_inline]] void Push(TermHash hash, std::size_t begin, std::size_t length,
                                   TokenKind kind, std::uint64_t variant) {
    Token& token = *next_++;
    token.hash = hash;
    token.offset = static_cast<std::uint32_t>(begin);
    token.length = static_cast<std::uint16_t>(length);
    token.kind = kind;
    token.variant = static_cast<std::uint8_t>(variant);
  }

  // After `mark` bytes that are not part of the term, `length` that fold to their lower case.
  [[gnu::always_inline]] void EmitShort(std::size_t begin, std::size_t mark, std::size_t length,
                                        TokenKind kind) {
    constexpr std::uint64_t kMix = 0x9E3779B97F4A7C15;
    const ShortTerm lower = LoadShort(map_.lower + begin + mark, length);
    const ShortTerm written = LoadShort(text_.data() + begin + mark, length);
    const std::uint64_t capitals = (written[0] ^ lower[0]) + ((written[1] ^ lower[1]) >> 1U);
    Push(HashTerm(lower), begin, mark + length, kind, (capitals * kMix >> 56U) + mark);
  }

  void Emit(std::size_t begin, std::size_t end, TokenKind kind) {
    const std::string_view spelling(&text_[begin], end - begin);
    const std::size_t mark = text_[begin] == '#' ? 1 : 0;
    const std::size_t length = spelling.size() - mark;
    if (length <= sizeof(ShortTerm) && (map_.tricky.From(begin + mark) & LowBits(length)) == 0) {
      EmitShort(begin, mark, length, kind);
    } else if (spelling.size() <= kLongestWord) {
      Push(HashFolded(spelling), begin, spelling.size(), kind, Hash(spelling) + mark);
    }
  }

  // A tag also runs through underscores and scripts without spaces.
  [[nodiscard]] std::size_t WordEnd(std::size_t at, bool tag) const {
    while (true) {
      at = map_.alnum.EndOfRun(at);
      if (tag && ByteAt(at) == '_') {
        ++at;
        continue;
      }
      if (IsAscii(ByteAt(at))) return at;
      const Character next = CharacterAt(text_, at);
      const bool continues = next.role == Role::kLetter || next.role == Role::kDigit ||
                             next.role == Role::kMark || (tag && next.role == Role::kUnspaced);
      if (!continues) return at;
      at = next.end;
    }
  }

  std::size_t ScanWord(std::size_t begin) {
    std::size_t end = WordEnd(begin, /*tag=*/false);
    const char after = ByteAt(end);

    if ((after == ':' || after == '.') && StartsUrl(begin, end)) return ScanUrl(begin);
    if (IsAsciiDigit(text_[begin])) return ScanNumber(begin, end);
    std::size_t next = end;
    if (after == '\'' || (!IsAscii(after) && CharacterAt(text_, end).code == U'’')) {
      // In Ukrainian it is part of the word.
      const std::size_t rest = CharacterAt(text_, end).end;
      if (IsCyrillic(CharacterAt(text_, begin).code) && IsCyrillic(CharacterAt(text_, rest).code))
        end = WordEnd(rest, /*tag=*/false);
      next = end > rest ? end : EndingAfterApostrophe(begin, end);
      if (next > end && (text_[next - 1] | 0x20) == 't') end = next;  // "won't" is not "won".
      if (const std::size_t elided = ElisionEnd(begin, end); next == end && elided > end) {
        Emit(begin, elided, TokenKind::kParticle);
        return elided;
      }
    }
    const bool single =
        IsAscii(text_[begin]) ? end == begin + 1 : CharacterAt(text_, begin).end == end;
    Emit(begin, end, single ? TokenKind::kParticle : TokenKind::kWord);
    return next;
  }

  // Two small words that have run together, such as "j'ai" and "c'è", are one. "l'AI" is two.
  [[nodiscard]] std::size_t ElisionEnd(std::size_t word, std::size_t at) const {
    if (at - word > 2) return at;
    const std::size_t begin = CharacterAt(text_, at).end;
    const std::size_t end = WordEnd(begin, /*tag=*/false);
    const bool is_pronoun = map_.lower[word] == 'j' || map_.lower[word] == 'n';
    const bool is_small = end > begin && end - begin <= 2 && !IsAsciiDigit(text_[begin]) &&
                          (is_pronoun || text_[begin] == map_.lower[begin]);
    return is_small ? end : at;
  }

  // Passes over an English ending ("Egypt's", "we'll") or a Turkish one ("İzmir'de"). Any other
  // apostrophe parts two words.
  [[nodiscard]] std::size_t EndingAfterApostrophe(std::size_t word, std::size_t at) const {
    const std::size_t begin = CharacterAt(text_, at).end;
    const std::size_t end = WordEnd(begin, /*tag=*/false);
    const bool is_name =
        at - word > 2 && (text_[word] != map_.lower[word] || !IsAscii(text_[word]));
    if (is_name && end > begin + 1 && IsTurkishEnding(text_.substr(begin, end - begin))) return end;
    if (end - begin > 2) return at;
    std::string ending(text_.substr(begin, end - begin));
    for (char& c : ending) c |= 0x20;
    constexpr std::string_view kEndings[] = {"s", "t", "m", "d", "re", "ve", "ll"};
    return std::ranges::count(kEndings, ending) > 0 ? end : at;
  }

  // Keeps "7.5", "1,000" and "2-1" whole.
  std::size_t ScanNumber(std::size_t begin, std::size_t end) {
    constexpr std::string_view kJoiners = ".,:-/";
    while (IsAsciiDigit(text_[end - 1]) && IsAsciiDigit(ByteAt(end + 1)) &&
           kJoiners.find(text_[end]) != std::string_view::npos) {
      end = WordEnd(end + 1, /*tag=*/false);
    }
    Emit(begin, end, end == begin + 1 ? TokenKind::kParticle : TokenKind::kNumber);
    return end;
  }

  // "https://…", "www.…", or a host with a path, such as "bit.ly/…".
  [[nodiscard]] bool StartsUrl(std::size_t begin, std::size_t end) const {
    if (text_[end] == ':') return ByteAt(end + 1) == '/' && ByteAt(end + 2) == '/';
    if (!IsAsciiAlnum(ByteAt(end + 1))) return false;
    if (std::string_view(map_.lower + begin, end - begin) == "www") return true;
    const std::size_t limit = begin + kLongestHost;
    while (end < limit && (IsAsciiAlnum(ByteAt(end)) || ByteAt(end) == '.' || ByteAt(end) == '-')) {
      ++end;
    }
    return ByteAt(end) == '/' && IsAsciiLetter(text_[end - 1]) && IsAsciiLetter(text_[end - 2]);
  }

  std::size_t ScanUrl(std::size_t begin) {
    constexpr std::string_view kSentenceMarks = ".,:;!?)]'\"*~";
    std::size_t end = begin;
    do {
      end = map_.visible.EndOfRun(WordEnd(end, /*tag=*/false));
    } while (CharacterAt(text_, end).role == Role::kLetter);
    end = begin + std::min(end - begin, text_.substr(begin, end - begin).find('<'));
    // Apps put marks of direction around a link. They are U+2000 and on, as is no letter of one.
    while (end - begin > 3 && text_[end - 3] == '\xE2') end -= 3;
    while (!IsAsciiAlnum(text_[end - 1]) &&
           kSentenceMarks.find(text_[end - 1]) != std::string_view::npos)
      --end;
    if (begin > 0 && text_[begin - 1] == '_' && text_[end - 1] == '_') --end;  // It is in italics.
    const std::string_view url = text_.substr(begin, end - begin);
    if (url.size() <= kLongestUrl) Push({Hash(url)}, begin, url.size(), TokenKind::kUrl, 0);
    return end;
  }

  std::size_t ScanOther(std::size_t begin) {
    const Character first = CharacterAt(text_, begin);
    switch (first.role) {
      case Role::kLetter:
      case Role::kDigit:
        return ScanWord(begin);
      case Role::kUnspaced:
        return ScanUnspaced(begin);
      case Role::kEmoji: {
        const std::size_t end = EmojiEnd(text_, begin);
        Emit(begin, end, TokenKind::kEmoji);
        return end;
      }
      default:
        break;
    }
    if (first.code == U'#' || first.code == U'＃') return ScanHashtag(begin, first.end);
    if (first.code == U'@' || first.code == U'＠') return ScanMention(begin, first.end);
    if (first.code == U'$' && IsAsciiLetter(ByteAt(first.end))) {
      const std::size_t end = WordEnd(first.end, /*tag=*/false);
      Emit(begin, end, TokenKind::kCashtag);
      return end;
    }
    if (first.code == U'<') return ScanMarkup(begin);
    if (first.code == U':') return ScanEmojiCode(begin);
    return first.code == U'&' ? SkipEntity(first.end) : first.end;
  }

  std::size_t ScanMarkup(std::size_t begin) {
    const auto [size, link] = MarkupAt(text_.substr(begin));
    if (!link.empty() && link.size() <= kLongestUrl)
      Push({Hash(link)}, begin + 1, link.size(), TokenKind::kUrl, 0);
    return begin + std::max<std::size_t>(size, 1);
  }

  std::size_t ScanEmojiCode(std::size_t begin) {
    const bool is_apart = begin == 0 || !IsAsciiAlnum(text_[begin - 1]);
    const std::size_t size = is_apart ? EmojiCodeAt(text_.substr(begin)) : 0;
    if (size > 0) Emit(begin, begin + size, TokenKind::kEmoji);
    return begin + std::max<std::size_t>(size, 1);
  }

  std::size_t ScanHashtag(std::size_t begin, std::size_t name) {
    const Character first = CharacterAt(text_, name);
    if (first.role == Role::kMark) return name;  // The keycap emoji.
    const std::size_t end = WordEnd(name, /*tag=*/true);
    if (end <= first.end) return name;
    Emit(begin, end, TokenKind::kWord);
    // Weibo closes a tag with another '#'.
    return IsHan(first.code) && ByteAt(end) == '#' ? end + 1 : end;
  }

  std::size_t ScanMention(std::size_t begin, std::size_t name) {
    if (begin > 0 && IsAsciiAlnum(text_[begin - 1])) return name;  // An e-mail address.
    std::size_t end = map_.alnum.EndOfRun(name);
    while (ByteAt(end) == '_') end = map_.alnum.EndOfRun(end + 1);
    if (end == name) return name;
    end = HostEnd(end);
    Emit(begin, end, NextMentionIsAddressee() ? TokenKind::kAddressee : TokenKind::kMention);
    return end;
  }

  // A handle may go on with a host, which is in lower case: "@ann.bsky.social", "@ann@mas.to".
  [[nodiscard]] std::size_t HostEnd(std::size_t end) const {
    for (std::size_t at = end; ByteAt(at) == '.' || ByteAt(at) == '-' || ByteAt(at) == '@';) {
      if (!IsAsciiAlnum(ByteAt(at + 1)) || ByteAt(at + 1) != map_.lower[at + 1]) break;
      const bool is_label = ByteAt(at) == '.';
      at = map_.alnum.EndOfRun(at + 1);
      if (is_label) end = at;
    }
    return end;
  }

  [[nodiscard]] bool NextMentionIsAddressee() const {
    static const TermHash rt = HashFolded("rt");
    static const TermHash via = HashFolded("via");
    if (next_ == first_) return true;
    const Token& last = next_[-1];
    return last.kind == TokenKind::kAddressee || last.hash == rt || last.hash == via;
  }

  // Feeds leave "&amp;" and its like in their text. They are punctuation.
  [[nodiscard]] std::size_t SkipEntity(std::size_t name) const {
    std::size_t end = name + (ByteAt(name) == '#' ? 1 : 0);
    while (end < name + kLongestEntity && IsAsciiAlnum(ByteAt(end))) ++end;
    return ByteAt(end) == ';' ? end + 1 : name;
  }

  std::size_t ScanUnspaced(std::size_t begin) {
    std::size_t end = begin;
    for (Character c = CharacterAt(text_, end); c.role == Role::kUnspaced || c.role == Role::kMark;
         c = CharacterAt(text_, end)) {
      end = c.end;
    }
    has_unspaced_ = true;
    std::size_t from = begin;
    for (const std::uint32_t word_end : EndsOfWordsAndNames(text_.substr(begin, end - begin))) {
      const std::size_t to = begin + word_end;
      const bool particle = IsUnspacedParticle(text_.substr(from, to - from));
      Emit(std::exchange(from, to), to, particle ? TokenKind::kParticle : TokenKind::kWord);
    }
    return end;
  }

  ByteMap map_;
  std::string_view text_;
  Token* first_;
  Token* next_;
  bool has_unspaced_ = false;
};

}  // namespace

void Tokenize(std::string_view text, std::vector<Token>& tokens) {
  thread_local std::vector<Token> found;
  if (found.size() < text.size()) found.resize(text.size());
  tokens.insert(tokens.end(), found.data(), Scanner(text, found.data()).Run());
}

}  // namespace groundswell::text
