#pragma once
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "core/result.h"
#include "detect/features.h"

namespace groundswell::detect {

// Boosted trees that say how likely a candidate is to be news that has not been told, and to be
// major news. bench/train writes them, and describes the file. Immutable.
class Scorer {
 public:
  struct Score {
    double news = 0;  // Both are chances, from 0 to 1.
    double major = 0;
    double merit = 0;  // What is set against the threshold.
    Grounds grounds{};
  };

  // Fails with kInvalidConfig, saying what is wrong with the text.
  static Result<std::shared_ptr<const Scorer>> Parse(std::string_view text);
  // The one in scorer.txt.
  static const std::shared_ptr<const Scorer>& BuiltIn();

  // `sensitivity` multiplies the odds in the merit alone.
  [[nodiscard]] Score Judge(const FeatureValues& features, double sensitivity) const;

  [[nodiscard]] double threshold() const { return threshold_; }
  [[nodiscard]] bool IsMajor(const Score& score) const { return score.major >= major_threshold_; }

 private:
  // A split's lower branch follows it.
  struct Node {
    static constexpr std::uint16_t kLeaf = 0xFFFF;

    float limit = 0;
    std::uint16_t feature = kLeaf;
    std::uint16_t upper = 0;  // From this node.
    float value = 0;          // The mean of the leaves below it.
  };
  struct Forest {
    std::vector<Node> nodes;
    std::vector<std::uint32_t> roots;
  };
  class Reader;

  // Calls `step(from, to)` along each tree's path, and returns the sum of the leaves.
  template <typename Step>
  static double Walk(const Forest& forest, const FeatureValues& features, double hopeless,
                     Step step);

  Forest news_;
  Forest major_;
  double threshold_ = 0;
  double major_weight_ = 0;
  double major_threshold_ = 0;
};

// The text of scorer.txt. The build makes the definition.
std::string_view BuiltInScorerText();

}  // namespace groundswell::detect
