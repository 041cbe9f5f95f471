#pragma once
#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/slice.h"

namespace groundswell::detect::bursts {

// A Bloom filter over the keys of posts and their authors, so that an erasure which names neither
// costs two bit tests and no search. It only saves time, so it is rebuilt and never stored.
class KeyFilter {
 public:
  explicit KeyFilter(std::size_t posts) : words_(std::bit_ceil(posts)) {}

  void Add(PostKey post, AuthorKey author) {
    bits_.resize(words_);
    for (const std::uint64_t key : {post.value, author.value}) bits_[WordOf(key)] |= BitsOf(key);
  }
  void Clear() { std::ranges::fill(bits_, 0); }

  [[nodiscard]] bool MayHold(const Erasure& erasure) const {
    return !bits_.empty() && (~bits_[WordOf(erasure.key)] & BitsOf(erasure.key)) == 0;
  }

 private:
  // Keys are hashes already.
  [[nodiscard]] std::size_t WordOf(std::uint64_t key) const { return (key >> 12) & (words_ - 1); }
  static std::uint64_t BitsOf(std::uint64_t key) {
    return (1ULL << (key & 63)) | (1ULL << ((key >> 6) & 63));
  }

  std::size_t words_;
  std::vector<std::uint64_t> bits_;
};

}  // namespace groundswell::detect::bursts
