#pragma once
#include <array>
#include <vector>

#include "detect/surprise.h"
#include "detect/window.h"

namespace groundswell::proto {
class Habits;
}

namespace groundswell::detect {

// The share of some posts that has each trait, and their mean length and make-up.
struct Traits {
  // Stored in this order.
  enum Index : std::uint8_t {
    kLink,
    kQuestion,
    kExclamation,
    kFirstPerson,
    kNumber,
    kAddressed,
    kQuoted,
    kTagged,
    kReporting,
    kChatty,  // Style's.
    kReply,
    kRepost,
    kTokens,
    kCapitalised,
    kTags,
    kClues,
    kDensity,  // Clues for each token. Chat is mostly stop words.
    kCount,
  };

  std::array<float, kCount> mean{};

  static Traits Of(const Window::Post& post);
  void MoveTowards(const Traits& other, float step) {
    for (std::size_t i = 0; i < kCount; ++i) mean[i] += step * (other.mean[i] - mean[i]);
  }
  float operator[](Index index) const { return mean[index]; }
};

// What is usual in this feed, so that a candidate is judged by how it differs: how posts are
// written, how fast they come, who writes them, and how surprising a passing flurry is.
class Habits {
 public:
  struct Author {
    float posts = 0;    // Of late, over those of the mean author.
    float reports = 0;  // The share of them that are top-level and have a link.
  };

  explicit Habits(std::size_t author_cells) : cells_(author_cells) {}
  void SetCapacity(std::size_t author_cells);

  void Prefetch(AuthorKey author) const { __builtin_prefetch(&cells_[CellOf(author)]); }
  void AddPost(const Window::Post& post, PostIndex at);
  void AddSlice(std::size_t posts, Duration elapsed);
  void AddFlurry(double surprise);
  // A candidate too surprising for chance, of posts that no story has taken.
  void AddStir() { stirs_ += 1; }

  [[nodiscard]] const Traits& traits() const { return traits_; }
  [[nodiscard]] Author Of(AuthorKey author) const;
  // Posts a second, over the last thousands.
  [[nodiscard]] double Pace() const { return (slow_.count + 1) / (slow_.span + 1); }
  // That of the last few dozen, over the pace.
  [[nodiscard]] double Surge() const { return (quick_.count + 1) / (quick_.span + 1) / Pace(); }
  // The mean surprise of recent candidates, and how many there are for each post.
  [[nodiscard]] double UsualSurprise() const { return (flurry_.count + 20) / (flurry_.span + 5); }
  [[nodiscard]] double FlurriesPerPost() const { return flurries_ / (slow_.count + 50); }
  // 0 if words come about as they would by chance, and 1 if something is always stirring.
  [[nodiscard]] double Restlessness() const;

  void Save(proto::Habits& saved) const;
  [[nodiscard]] bool Restore(const proto::Habits& saved);

 private:
  // Authors share cells, by bits of their key.
  struct Cell {
    std::uint8_t posts = 0;
    std::uint8_t reports = 0;
  };

  [[nodiscard]] std::size_t CellOf(AuthorKey author) const {
    return author.value & (cells_.size() - 1);
  }

  Traits traits_;
  float sampled_ = 0;
  std::vector<Cell> cells_;
  std::uint32_t in_cells_ = 0;
  Rate quick_;  // Posts in seconds.
  Rate slow_;
  Rate flurry_;  // Surprise in candidates.
  double flurries_ = 0;
  double stirs_ = 0;
};

}  // namespace groundswell::detect
