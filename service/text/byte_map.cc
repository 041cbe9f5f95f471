#include "text/byte_map.h"

#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "text/byte_map.cc"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace groundswell::text::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Bytes = hn::CappedTag<std::int8_t, 64>;  // Signed, so that all beyond ASCII is below 0.
using Vec = hn::Vec<Bytes>;
using Mask = hn::Mask<Bytes>;

HWY_INLINE Vec All(char c) { return hn::Set(Bytes(), static_cast<std::int8_t>(c)); }

HWY_INLINE Vec Load(const char* bytes) {
  return hn::LoadU(Bytes(), reinterpret_cast<const std::int8_t*>(bytes));
}

HWY_INLINE Mask Between(Vec bytes, char first, char last) {
  return hn::And(hn::Gt(bytes, All(static_cast<char>(first - 1))),
                 hn::Lt(bytes, All(static_cast<char>(last + 1))));
}

template <typename... Chars>
HWY_INLINE Mask OneOf(Vec bytes, char first, Chars... others) {
  Mask found = hn::Eq(bytes, All(first));
  ((found = hn::Or(found, hn::Eq(bytes, All(others)))), ...);
  return found;
}

// Right for letters, and takes nothing else into their range.
HWY_INLINE Vec Caseless(Vec bytes) { return hn::Or(bytes, All(0x20)); }

HWY_INLINE Mask IsLetter(Vec bytes) { return Between(Caseless(bytes), 'a', 'z'); }
HWY_INLINE Mask IsAlnum(Vec bytes) { return hn::Or(IsLetter(bytes), Between(bytes, '0', '9')); }

HWY_INLINE void Put(Mask mask, std::size_t at, ByteMap::Bits bits) {
  std::uint64_t part = 0;
  hn::StoreMaskBits(Bytes(), mask, reinterpret_cast<std::uint8_t*>(&part));
  std::uint64_t& word = bits.words[at / 64];
  word = at % 64 == 0 ? part : word | part << (at % 64);
}

void Classify(const ByteMap& map, std::size_t size) {
  for (std::size_t at = 0; at < size; at += hn::Lanes(Bytes())) {
    const Vec own = Load(map.text.data() + at);
    const Vec next = Load(map.text.data() + at + 1);
    const Vec third = Load(map.text.data() + at + 2);
    hn::StoreU(hn::IfThenElse(IsLetter(own), Caseless(own), own), Bytes(),
               reinterpret_cast<std::int8_t*>(map.lower + at));

    const Mask beyond = hn::Lt(own, All(0));
    const Mask stretched = hn::And(hn::And(IsLetter(own), hn::Eq(Caseless(own), Caseless(next))),
                                   hn::Eq(Caseless(own), Caseless(third)));
    const Mask linking = hn::And(OneOf(own, '.', ':'), hn::Or(IsAlnum(next), OneOf(next, '/')));
    Put(IsAlnum(own), at, map.alnum);
    Put(hn::Gt(own, All(' ')), at, map.visible);
    const Mask signs =
        hn::Or(OneOf(own, '#', '@', '$', '&', '<', '\0'), hn::And(OneOf(own, ':'), IsLetter(next)));
    Put(hn::Or(hn::Or(IsAlnum(own), beyond), signs), at, map.opening);
    Put(hn::Or(hn::Or(beyond, OneOf(own, '\'')), hn::Or(stretched, linking)), at, map.tricky);
  }
}

}  // namespace groundswell::text::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace groundswell::text {

HWY_EXPORT(Classify);

ByteMap MapBytes(std::string_view text) {
  constexpr std::size_t kBlock = 64;
  const std::size_t blocks = (text.size() + ByteMap::kPadding) / kBlock + 1;
  const std::size_t stride = blocks + 1;  // Reads reach into the block after the last.
  thread_local std::vector<char> bytes;
  thread_local std::vector<std::uint64_t> bits;
  if (bits.size() < 4 * stride) {
    bits.resize(4 * stride);
    bytes.resize(2 * stride * kBlock);
  }
  text.copy(bytes.data(), text.size());
  std::memset(&bytes[text.size()], 0, ByteMap::kPadding);
  const ByteMap map{.text = {bytes.data(), text.size()},
                    .lower = &bytes[stride * kBlock],
                    .alnum = {bits.data()},
                    .visible = {&bits[stride]},
                    .opening = {&bits[2 * stride]},
                    .tricky = {&bits[3 * stride]}};
  HWY_DYNAMIC_DISPATCH(Classify)(map, blocks * kBlock);
  return map;
}

}  // namespace groundswell::text
#endif
