#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "detect/bursts/source.h"

namespace groundswell::detect::bursts {

// Counts how many independent voices there are among some posts. An author speaks once, and posts
// that nearly copy each other make one chorus, which counts for far less than its size.
class Voices {
 public:
  static constexpr std::size_t kFewest = 3;  // Fewer are not a story.

  enum class Heard : std::uint8_t { kNewVoice, kCopy, kSameAuthor };

  // `terms` must outlive this object.
  Heard Add(const Source& source, std::span<const TermId> terms);

  // In a feed where crowds are common (see Baseline::Dispersion), it takes a larger one to count.
  [[nodiscard]] double weight(double dispersion = 1) const;
  [[nodiscard]] std::uint32_t authors() const { return authors_.size(); }
  // Posts that share their wording with another, where neither is a repost or a mere exclamation.
  [[nodiscard]] std::uint32_t pasted() const;

 private:
  struct Chorus {
    std::span<const TermId> terms;  // Of its first post.
    std::uint64_t bits = 0;         // One for each term, to rule most pairs out at once.
    double size = 1;
    std::uint32_t originals = 0;  // Those of its posts that are not reposts or very short.
  };

  std::vector<AuthorKey> authors_;
  std::vector<Chorus> choruses_;
  double weight_ = 0;  // The sum of the square roots of their sizes.
  double size_ = 0;    // The sum of their sizes.
};

}  // namespace groundswell::detect::bursts
