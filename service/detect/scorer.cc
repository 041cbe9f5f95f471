#include "detect/scorer.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "text/one_line.h"

namespace groundswell::detect {
namespace {

constexpr int kDeepest = 32;
// Below this chance of news, no chance of major news can matter, so it is not worked out.
constexpr double kHopeless = 0.003;
// Later trees only refine. Log odds that are this low after so many are left as they stand.
constexpr double kHopelessOdds = -4.5;
constexpr std::size_t kFewestTrees = 30;

double Chance(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

}  // namespace

class Scorer::Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) {}

  bool Read(Scorer& scorer) {
    return Setting("threshold", scorer.threshold_) &&
           Setting("major_weight", scorer.major_weight_) &&
           Setting("major_threshold", scorer.major_threshold_) && Trees("news", scorer.news_) &&
           Trees("major", scorer.major_) && Next().empty();
  }
  [[nodiscard]] std::string_view last() const { return last_; }

 private:
  std::string_view Next() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \r\n"), rest_.size()));
    last_ = rest_.substr(0, rest_.find_first_of(" \r\n"));
    rest_.remove_prefix(last_.size());
    return last_;
  }
  template <typename Number>
  bool Take(Number& number) {
    const std::string_view word = Next();
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc{} && end == word.data() + word.size() && std::isfinite(number);
  }
  template <typename Number>
  bool Setting(std::string_view name, Number& number) {
    return Next() == name && Take(number);
  }

  bool Trees(std::string_view name, Forest& forest) {
    std::uint32_t trees = 0;
    if (!Setting(name, trees)) return false;
    while (forest.roots.size() < trees) {
      forest.roots.push_back(forest.nodes.size());
      if (!Tree(forest.nodes, 0)) return false;
    }
    return true;
  }

  bool Tree(std::vector<Node>& nodes, int depth) {
    const std::size_t at = nodes.size();
    if (depth > kDeepest || !Take(nodes.emplace_back().value)) return false;
    if (Next() == ".") return true;
    const auto* const feature = std::ranges::find(kFeatures, last_, &FeatureInfo::name);
    if (feature == kFeatures.end() || !Take(nodes[at].limit) || !Tree(nodes, depth + 1) ||
        nodes.size() - at >= Node::kLeaf) {
      return false;
    }
    nodes[at].feature = feature - kFeatures.begin();
    nodes[at].upper = nodes.size() - at;
    return Tree(nodes, depth + 1);
  }

  std::string_view rest_;
  std::string_view last_;
};

Result<std::shared_ptr<const Scorer>> Scorer::Parse(std::string_view text) {
  auto scorer = std::make_shared<Scorer>();
  Reader reader(text);
  if (reader.Read(*scorer)) return scorer;
  return Error{Code::kInvalidConfig,
               fmt::format("scorer: it cannot be read at '{}'; make it with this version's "
                           "bench/train",
                           text::OneLine(reader.last(), 40))};
}

const std::shared_ptr<const Scorer>& Scorer::BuiltIn() {
  static const auto scorer = Parse(BuiltInScorerText()).value();
  return scorer;
}

template <typename Step>
double Scorer::Walk(const Forest& forest, const FeatureValues& features, double hopeless,
                    Step step) {
  double sum = 0;
  for (std::size_t tree = 0; tree < forest.roots.size(); ++tree) {
    if (tree >= kFewestTrees && sum < hopeless) break;
    const Node* node = &forest.nodes[forest.roots[tree]];
    while (node->feature != Node::kLeaf) {
      const Node* const next = node + (features[node->feature] <= node->limit ? 1 : node->upper);
      step(*std::exchange(node, next), *next);
    }
    sum += node->value;
  }
  return sum;
}

Scorer::Score Scorer::Judge(const FeatureValues& features, double sensitivity) const {
  const double shift = std::log(sensitivity);
  Score score;
  // Each split is credited with the change in the mean leaf that it brings.
  const double news =
      Walk(news_, features, kHopelessOdds - std::max(shift, 0.0),
           [&score](const Node& from, const Node& to) {
             score.grounds[static_cast<std::size_t>(kFeatures[from.feature].ground)] +=
                 to.value - from.value;
           });
  score.news = Chance(news);
  score.merit = Chance(news + shift);
  if (score.merit < kHopeless) return score;
  const double major =
      std::min(Walk(major_, features, -HUGE_VAL, [](const Node&, const Node&) {}), news);
  score.major = Chance(major);
  score.merit += major_weight_ * Chance(major + shift);
  return score;
}

}  // namespace groundswell::detect
