#include "eval/scores.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "eval/matching.h"

namespace groundswell::eval {
namespace {

// Stands in for a pair that never occurs, as in Röder et al. 2015 and gensim.
constexpr double kNever = 1e-12;

double Pairs(double count) { return count * (count - 1) / 2; }

// One side of the table of labels and topics.
struct Margin {
  std::map<std::uint64_t, std::size_t> index;
  std::vector<double> posts;

  std::size_t Add(std::uint64_t key, double count) {
    const std::size_t at = index.try_emplace(key, index.size()).first->second;
    posts.resize(index.size());
    posts[at] += count;
    return at;
  }
  [[nodiscard]] double Entropy(double total) const {
    double sum = 0;
    for (const double count : posts) sum -= count / total * std::log(count / total);
    return sum;
  }
  [[nodiscard]] double PairsWithin() const {
    double sum = 0;
    for (const double count : posts) sum += Pairs(count);
    return sum;
  }
};

}  // namespace

AgreementScores Agreement::Scores() const {
  Margin labels;
  Margin topics;
  std::vector<Edge> cells;
  double total = 0;
  for (const auto& [key, count] : std::map(joint_.begin(), joint_.end())) {
    cells.push_back({labels.Add(key.first, count), topics.Add(key.second, count),
                     static_cast<std::int64_t>(count)});
    total += count;
  }
  double mutual = 0;
  double pairs_in_both = 0;
  std::vector<double> largest(topics.posts.size());
  for (const auto [label, topic, count] : cells) {
    mutual += count / total * std::log(count * total / labels.posts[label] / topics.posts[topic]);
    pairs_in_both += Pairs(count);
    largest[topic] = std::max<double>(largest[topic], count);
  }
  const double entropy = (labels.Entropy(total) + topics.Entropy(total)) / 2;
  const double by_chance =
      labels.PairsWithin() * topics.PairsWithin() / std::max(Pairs(total), 1.0);
  const double at_best = (labels.PairsWithin() + topics.PairsWithin()) / 2;
  AgreementScores scores{
      .labels = labels.posts.size(),
      .nmi = entropy > 0 ? mutual / entropy : 1,
      .ari = at_best > by_chance ? (pairs_in_both - by_chance) / (at_best - by_chance) : 1,
      .accuracy = HeaviestMatching(cells) / total};
  for (const double count : largest) scores.purity += count / total;
  return scores;
}

Coherence::Coherence(std::span<const std::vector<TermHash>> topics) {
  for (const std::vector<TermHash>& terms : topics) {
    if (terms.size() < 2) continue;
    topics_.push_back(terms);
    for (std::size_t i = 0; i < terms.size(); ++i) {
      alone_[terms[i]] = 0;
      for (std::size_t j = 0; j < i; ++j) together_[std::minmax(terms[i], terms[j])] = 0;
    }
  }
}

void Coherence::AddPost(std::span<const TermHash> terms) {
  ++posts_;
  held_.clear();
  for (const TermHash term : terms) {
    const auto found = alone_.find(term);
    if (found == alone_.end()) continue;
    ++found->second;
    for (const TermHash earlier : held_) {
      if (const auto pair = together_.find(std::minmax(term, earlier)); pair != together_.end())
        ++pair->second;
    }
    held_.push_back(term);
  }
}

// With p the share of posts, and b a more telling term of the topic than a:
//
//   NPMI = ln(p(a,b) / (p(a) p(b))) / -ln p(a,b)        UMass = ln(p(a,b) / p(b))
CoherenceScores Coherence::Scores() const {
  CoherenceScores scores;
  if (topics_.empty() || posts_ == 0) return scores;
  const auto share = [this](std::uint64_t count) { return static_cast<double>(count) / posts_; };
  std::size_t terms_listed = 0;
  for (const std::vector<TermHash>& terms : topics_) {
    terms_listed += terms.size();
    const double weight = 1 / (Pairs(terms.size()) * topics_.size());
    for (std::size_t a = 0; a < terms.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        const double p_a = std::max(share(alone_.at(terms[a])), kNever);
        const double p_b = std::max(share(alone_.at(terms[b])), kNever);
        const double both = share(together_.at(std::minmax(terms[a], terms[b]))) + kNever;
        scores.npmi += weight * (both < 1 ? std::log(both / (p_a * p_b)) / -std::log(both) : 1);
        scores.umass += weight * std::log(both / p_b);
      }
    }
  }
  scores.diversity = static_cast<double>(alone_.size()) / terms_listed;
  return scores;
}

}  // namespace groundswell::eval
