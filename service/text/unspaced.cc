#include "text/unspaced.h"

#include <algorithm>
#include <bitset>

#include "text/characters.h"
#include "text/segmenter.h"

namespace groundswell::text {
namespace {

constexpr std::size_t kHanBytes = 3;  // Also of kana.
constexpr std::size_t kLongestHanName = 6 * kHanBytes;
constexpr std::size_t kLongestKanaName = 10 * kHanBytes;
constexpr std::size_t kLongestEmoticon = 4 * kHanBytes;
constexpr std::size_t kLongestName = 20 * kHanBytes;

class HanSet {
 public:
  explicit HanSet(std::u32string_view members) {
    for (const char32_t code : members) set_[code] = true;
  }
  [[nodiscard]] bool Has(char32_t code) const { return code < set_.size() && set_[code]; }

 private:
  std::bitset<0xA000> set_;
};

// Each is a common word by itself, so it ends a name.
constexpr std::u32string_view kWords =
    U"的了是在我你您他她它们們和也就都不没沒有这這那吗嗎呢吧啊呀哦嘛啦哈把被给給对對从從到说說要会"
    U"會很太又"
    U"还還才再去来來看想让讓用与與及或而但于於为為以之其个個些每各该該等着过過得地能可将將已却卻更"
    U"最真好多少"
    U"买買卖賣吃喝做打开開走跑听聽问問找带帶拿送发發叫像跟向往比当當因如若请請别別啥谁誰哪怎么麼吓"
    U"一二两兩三"
    U"四五六七八九十几幾第次只条條件位点點年月日号號时時分前后後上下里裡中内內外人事私僕俺今何方超"
    U"笑思言気"
    U"来行出入様的称稱遭致死伤傷倒";
// Those with which foreign names are spelled.
constexpr std::u32string_view kSyllables =
    U"阿埃艾安奥奧巴拜班邦保贝貝本比彼波伯博布查茨达達戴丹道德登迪蒂丁顿頓多恩尔爾法菲费費芬夫弗福"
    U"盖蓋冈格戈"
    U"哥根古哈海汉漢赫胡华華霍基吉加贾賈杰傑金京卡凯凱坎康科克肯库庫拉莱萊兰蘭朗劳勞勒雷里利莉连連"
    U"林琳卢盧鲁"
    U"魯伦倫罗羅洛马馬玛瑪迈麦麥曼梅蒙米摩莫默姆穆纳納娜奈南内尼妮涅纽紐努诺諾欧歐帕潘佩彭皮普奇齐"
    U"齊乔喬切萨"
    U"薩塞赛桑瑟森沙莎舍什施斯丝絲苏蘇索塔泰坦汤特提廷图圖托瓦娃万威韦韋维維温文沃乌烏伍西希锡谢辛"
    U"逊雅亚亞扬"
    U"耶叶伊因英尤约約泽澤扎詹兹茲佐";
// They end the name of a place.
constexpr std::u32string_view kPlaces = U"港駅站市県县縣町村区區島岛湾灣省镇鎮郡州寺橋桥岳峠崎";

struct Scrap {
  enum class Kind : std::uint8_t { kOther, kHanWord, kLoneHan, kSounds, kKatakana };

  Kind kind = Kind::kOther;
  std::size_t bytes = 0;
  bool ends_place = false;
};

Scrap Classify(std::string_view word) {
  using enum Scrap::Kind;
  static const HanSet words(kWords);
  static const HanSet sounds(kSyllables);
  static const HanSet places(kPlaces);
  const char32_t first = CharacterAt(word, 0).code;
  const auto all = [word](auto is) {
    for (std::size_t at = 0; at < word.size();) {
      if (!is(NextCode(word, at))) return false;
    }
    return true;
  };
  const auto is_katakana = [](char32_t code) { return code >= U'ァ' && code <= U'ー'; };
  if (is_katakana(first)) return {all(is_katakana) ? kKatakana : kOther, word.size()};
  if (!IsHan(first) || !all(IsHan)) return {};
  if (word.size() == kHanBytes)
    return {words.Has(first) ? kOther : kLoneHan, word.size(), places.Has(first)};
  return {all([](char32_t code) { return sounds.Has(code); }) ? kSounds : kHanWord, word.size()};
}

// `name_bytes` are those of the word so far, which ends with `last`.
bool Continues(Scrap last, Scrap next, std::size_t name_bytes) {
  using enum Scrap::Kind;
  const std::size_t bytes = name_bytes + next.bytes;
  if (last.kind == kKatakana || next.kind == kKatakana) {
    return last.kind == next.kind && std::min(last.bytes, next.bytes) <= 2 * kHanBytes &&
           bytes <= kLongestKanaName;
  }
  if (last.kind == kOther || next.kind == kOther || bytes > kLongestHanName) return false;
  if (last.ends_place && name_bytes > last.bytes) return false;
  if (last.kind == kHanWord) return next.ends_place && last.bytes == 2 * kHanBytes;
  return next.kind != kHanWord && (last.kind == kLoneHan || next.kind == kLoneHan);
}

void Demote(std::size_t begin, std::size_t end, TokenKind kind, std::span<Token> tokens) {
  for (auto token = std::ranges::lower_bound(tokens, begin, {}, &Token::offset);
       token != tokens.end() && token->offset + token->length <= end; ++token) {
    token->kind = kind;
  }
}

// A newsroom's label, such as "[速報]" or "[BBC]", is none.
bool IsEmoticon(std::string_view name) {
  constexpr std::string_view kLabels[] = {"速報", "速报", "快讯", "快訊", "突发", "突發"};
  return !name.empty() && name.size() <= kLongestEmoticon &&
         std::ranges::count(kLabels, name) == 0 && std::ranges::all_of(name, [](char c) {
           const auto byte = static_cast<unsigned char>(c);
           return (c >= 'a' && c <= 'z') || IsContinuation(c) || (byte >= 0xE4 && byte <= 0xE9);
         });
}

}  // namespace

std::span<const std::uint32_t> EndsOfWordsAndNames(std::string_view run) {
  const std::span<const std::uint32_t> cut = WordEnds(run);
  if (cut.size() == 1) return cut;
  thread_local std::vector<std::uint32_t> ends;
  ends.clear();
  Scrap last;
  std::size_t name_begin = 0;
  for (std::size_t begin = 0; const std::uint32_t end : cut) {
    const Scrap next = Classify(run.substr(begin, end - begin));
    if (Continues(last, next, begin - name_begin)) {
      ends.back() = end;
    } else {
      name_begin = begin;
      ends.push_back(end);
    }
    last = next;
    begin = end;
  }
  return ends;
}

void DemoteBoilerplate(std::string_view text, std::span<Token> tokens) {
  constexpr std::string_view kPhrases[] = {
      "转发微博", "轉發微博", "快转微博",   "分享图片",   "分享视频", "网页链接", "查看图片",
      "展开全文", "收起全文", "的微博视频", "的秒拍视频", "回复@",    "图片评论"};
  static const HanSet starts(U"转轉快分网查展收的回图");  // Of those.
  const auto opens_phrase = [&](const Token& token) {
    const std::string_view rest = text.substr(token.offset);
    if (!starts.Has(CharacterAt(rest, 0).code)) return std::string_view();
    const auto* const found = std::ranges::find_if(
        kPhrases, [rest](std::string_view each) { return rest.starts_with(each); });
    return found == std::end(kPhrases) ? std::string_view() : *found;
  };
  for (const Token& token : tokens) {
    const std::size_t at = token.offset;
    if (const std::string_view phrase = opens_phrase(token); !phrase.empty())
      Demote(at, at + phrase.size(), TokenKind::kParticle, tokens);
    if (at == 0) continue;
    if (text[at - 1] == '[') {
      const std::size_t size = text.substr(at, kLongestEmoticon + 1).find(']');
      if (size != std::string_view::npos && IsEmoticon(text.substr(at, size)))
        Demote(at, at + size, TokenKind::kEmoji, tokens);
    } else if (text[at - 1] == '@') {
      const std::string_view rest = text.substr(at, kLongestName);
      const std::size_t size = std::min(rest.find(':'), rest.find("："));
      if (size < rest.find(' ')) Demote(at, at + size, TokenKind::kAddressee, tokens);
    }
  }
}

}  // namespace groundswell::text
