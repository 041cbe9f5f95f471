#include "text/name.h"

#include <absl/strings/ascii.h>

#include <absl/strings/str_replace.h>
#include "text/characters.h"
#include "text/fold.h"
#include "text/links.h"
#include "text/segmenter.h"
#include "text/stop_words.h"

namespace groundswell::text {
namespace {

// Shorter names in scripts without spaces are often parts of other words.
constexpr std::size_t kShortestSureHan = 3;
constexpr std::size_t kShortestSureOther = 6;
constexpr std::size_t kShortestStartOfKana = 4;
constexpr std::size_t kLongestContext = 96;  // Bytes on each side that the dictionary is shown.

bool IsMention(TokenKind kind) {
  return kind == TokenKind::kMention || kind == TokenKind::kAddressee;
}

bool IsSite(std::string_view written) {
  const std::size_t dot = written.rfind('.');
  return dot != std::string_view::npos && dot > 0 && written.size() > dot + 2 &&
         std::ranges::all_of(written.substr(dot + 1), IsAsciiLetter) &&
         std::ranges::all_of(written,
                             [](char c) { return IsAsciiAlnum(c) || c == '.' || c == '-'; });
}

// Without its spaces, or with spaces for Persian's half-spaces. Empty in other scripts.
std::string Respaced(std::string_view written) {
  constexpr const char* kHalfSpace = "\u200C";
  const char32_t first = CharacterAt(written, 0).code;
  if (!IsHangul(first) && !IsArabic(first)) return {};
  const std::string text(written);
  const std::string other = absl::StrReplaceAll(text, {{" ", ""}, {kHalfSpace, " "}});
  return other == text ? "" : other;
}

// The run of characters without spaces that holds a place, or some of a long one.
Mention RunAround(std::string_view text, Mention place) {
  const auto is_in_run = [text](std::size_t at) {
    const Role role = CharacterAt(text, at).role;
    return role == Role::kUnspaced || role == Role::kMark;
  };
  Mention run = place;
  while (run.begin > 0 && place.begin - run.begin < kLongestContext) {
    std::uint32_t before = run.begin - 1;
    while (before > 0 && IsContinuation(text[before])) --before;
    if (!is_in_run(before)) break;
    run.begin = before;
  }
  while (run.end - place.end < kLongestContext && is_in_run(run.end))
    run.end = CharacterAt(text, run.end).end;
  return run;
}

}  // namespace

Name::Name(std::string_view written, bool with_respacing) {
  Passage passage;
  passage.Read(written);
  const std::span<const Token> tokens = passage.tokens();
  if (tokens.empty()) return;
  const std::string_view first = tokens.front().SpellingIn(written);
  const std::string_view all = written.substr(
      tokens.front().offset, tokens.back().offset + tokens.back().length - tokens.front().offset);
  if (tokens.size() == 1 && tokens.front().kind == TokenKind::kUrl) {
    ReadLink(first);
  } else if (tokens.size() == 1 && IsMention(tokens.front().kind) && !IsAsciiAlnum(first.front()) &&
             IsAscii(first.back())) {
    handle_ = tokens.front().hash;
    joined_ = KeyOfJoined(first);
  } else {
    ReadWords(passage);
    as_mention_ = !first.starts_with('#');
    const auto is_bare = [](const Word& word) { return word.piece.symbol == 0; };
    if (std::ranges::all_of(words_, is_bare) && !first.starts_with('$'))
      joined_ = KeyOfJoined(written.ends_with("s") ? written.substr(tokens.front().offset)
                                                   : all);  // With its "'s".
    if (IsSite(all)) ReadLink(all);
  }
  if (joined_ != TermHash{}) whole_keys_.push_back(joined_);
  keys_.insert(keys_.end(), whole_keys_.begin(), whole_keys_.end());
  is_simple_ = handle_ == TermHash{} && as_mention_ && parameters_.empty() && words_.size() <= 1 &&
               (words_.empty() || !words_.front().piece.unspaced);
  if (const std::string other = with_respacing ? Respaced(written) : ""; !other.empty()) {
    respaced_ = std::make_shared<const Name>(Name(other, /*with_respacing=*/false));
    keys_.insert(keys_.end(), respaced_->keys_.begin(), respaced_->keys_.end());
    is_simple_ = false;
  }
}

void Name::ReadLink(std::string_view url) {
  const Link link(url);
  host_ = absl::AsciiStrToLower({link.host.data(), link.host.size()});
  path_ = link.address.substr(link.host.size());
  link.ForEachParameter([this](std::string_view each) { parameters_.emplace_back(each); });
  whole_keys_.push_back(KeyOfAddress(host_, path_));
}

void Name::ReadWords(Passage& passage) {
  const std::span<const Piece> pieces = passage.pieces();
  std::size_t telling = pieces.size();  // The part that few passages have.
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const Piece& piece = pieces[i];
    Word& word = words_.emplace_back();
    word.piece = piece;
    StemKeys keys = {piece.hash};
    if (piece.unspaced) {
      const bool follows = i > 0 && pieces[i - 1].unspaced;
      if (!follows && i + 1 < pieces.size() && pieces[i + 1].unspaced) continue;
      // One character alone is found only as a word of its own.
      const auto token = std::ranges::find(passage.tokens(), piece.begin, &Token::offset);
      if (follows) keys = {KeyOfPair(pieces[i - 1].hash, piece.hash)};
      if (!follows && token != passage.tokens().end()) keys = {token->hash};
    } else if (piece.symbol != 0) {
      keys = {KeyWithSymbol(piece.hash, piece.symbol)};
    } else if (piece.kind == TokenKind::kWord) {
      word.stems =
          StemsOf(passage.text().substr(piece.begin, piece.end - piece.begin), pieces.size() == 1);
      keys.insert(keys.end(), word.stems.begin(), word.stems.end());
    }
    const bool is_common =
        piece.symbol == 0 && (piece.kind == TokenKind::kParticle || IsStopWord(piece.hash));
    if (!is_common) telling = std::min(telling, part_keys_.size());
    part_keys_.push_back(std::move(keys));
  }
  if (part_keys_.empty()) return;
  const StemKeys& keys = part_keys_[telling < part_keys_.size() ? telling : 0];
  keys_.assign(keys.begin(), keys.end());
}

bool Name::IsLink(std::string_view url) const {
  const Link link(url);
  const std::string host = absl::AsciiStrToLower({link.host.data(), link.host.size()});
  if (path_.empty() && parameters_.empty()) return host == host_ || host.ends_with("." + host_);
  std::vector<std::string_view> has;
  link.ForEachParameter([&has](std::string_view each) { has.push_back(each); });
  return host == host_ && link.address.substr(link.host.size()) == path_ &&
         std::ranges::all_of(parameters_, [&has](std::string_view each) {
           return std::ranges::count(has, each) > 0;
         });
}

bool Name::IsToken(const Token& token, std::string_view spelling) const {
  if (token.kind == TokenKind::kUrl) return !host_.empty() && IsLink(spelling);
  if (joined_ == TermHash{} || CharacterAt(spelling, 0).role != Role::kSeparator) return false;
  // @ann_lee and @annlee are two accounts.
  if (handle_ != TermHash{})
    return token.hash == handle_ || HashFolded(WithoutHost(spelling)) == handle_;
  if (token.kind == TokenKind::kWord) return KeyOfJoined(spelling) == joined_;
  return IsMention(token.kind) && as_mention_ &&
         (KeyOfJoined(spelling) == joined_ || KeyOfJoined(WithoutHost(spelling)) == joined_);
}

bool Name::StartsAt(std::span<const Piece> pieces, Passage& passage) const {
  for (std::size_t i = 0; i < words_.size(); ++i) {
    const auto& [wanted, stems] = words_[i];
    const Piece& piece = pieces[i];
    if (wanted.symbol != 0 && piece.symbol != wanted.symbol) return false;
    if (piece.hash == wanted.hash) {
      // A comma between two characters parts them. A space in the name allows any gap.
      const bool is_joined = i > 0 && wanted.unspaced && words_[i - 1].piece.unspaced &&
                             words_[i - 1].piece.end >= wanted.begin;
      if (is_joined && CharacterAt(passage.text(), pieces[i - 1].end).role == Role::kSeparator &&
          pieces[i - 1].end < piece.begin) {
        return false;
      }
      continue;
    }
    if (stems.empty() || piece.unspaced || piece.kind != TokenKind::kWord) return false;
    const StemKeys readings =
        ReadingsOf(passage.text().substr(piece.begin, piece.end - piece.begin), passage.tongue());
    if (std::ranges::find_first_of(readings, stems) == readings.end()) return false;
  }
  return true;
}

// 京都 is not in 東京都, nor タイ in タイム. But all but the shortest may be the start of a
// compound.
bool Name::CutsAWord(std::string_view text, Mention found) const {
  if (!std::ranges::all_of(words_, [](const Word& word) { return word.piece.unspaced; }))
    return false;
  const bool is_han = IsHan(CharacterAt(text, found.begin).code);
  if (words_.size() >= (is_han ? kShortestSureHan : kShortestSureOther)) return false;
  const Mention run = RunAround(text, found);
  const auto ends = WordEnds(text.substr(run.begin, run.end - run.begin));
  const auto is_between_words = [&](std::uint32_t at) {
    return at == run.begin || std::ranges::binary_search(ends, at - run.begin);
  };
  return !is_between_words(found.begin) ||
         (words_.size() < (is_han ? 2 : kShortestStartOfKana) && !is_between_words(found.end));
}

void Name::Find(Passage& passage, std::vector<Mention>& mentions) const {
  if (respaced_) respaced_->Find(passage, mentions);
  const std::string_view text = passage.text();
  for (const Token& token : passage.tokens()) {
    if (IsToken(token, token.SpellingIn(text)))
      mentions.push_back({token.offset, token.offset + token.length});
  }
  if (words_.empty()) return;
  for (auto pieces = passage.pieces(); pieces.size() >= words_.size(); pieces = pieces.subspan(1)) {
    if (!StartsAt(pieces, passage)) continue;
    const Mention found{pieces.front().begin, pieces[words_.size() - 1].end};
    if (!CutsAWord(text, found)) mentions.push_back(found);
  }
}

bool Name::IsIn(Passage& passage) const {
  const std::span<const TermHash> keys = passage.keys();
  if (!MayBeIn([keys](TermHash key) { return std::ranges::count(keys, key) > 0; })) return false;
  if (is_simple_) return true;
  std::vector<Mention> mentions;
  Find(passage, mentions);
  return !mentions.empty();
}

}  // namespace groundswell::text
