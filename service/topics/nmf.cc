#include "topics/nmf.h"

#include <algorithm>
#include <cmath>

#include "topics/shared/topic_model.h"

namespace groundswell::topics {
namespace {

constexpr float kL1 = 0.02F;  // On the weights of a post of length 1.
constexpr float kL2 = 0.1F;
constexpr int kSweeps = 4;
constexpr std::size_t kOverlapWords = 4;  // Of each near topic, to learn how the topics overlap.

// Approximates each post's TF-IDF vector x, of length 1, by U v, where the columns of U are the
// table's topics, as count * idf at length 1. It minimises
//
//   |x - U v|^2 / 2 + l1 * |v|_1 + l2 * |v|^2 / 2
//
// over v by coordinate descent, then moves each topic towards what the others leave unexplained.
class Factorisation final : public TopicModel {
 public:
  Factorisation(const Method& method, const PoolOptions& pool, const ModelContext& context)
      : TopicModel(method, pool, context), is_signed_(method.is_signed) {}

 private:
  void Fit(PostFit& fit) const override {
    const std::size_t present = fit.words.size;
    if (fit.near.size > 1) AddTopWords(fit);
    for (std::size_t k = 0; k < fit.near.size; ++k) {
      const Slot slot = fit.near.topics[k].slot;
      table().Read(fit.words, slot, basis_[k]);
      const float scale = 1 / table().Length(slot);
      for (std::size_t i = 0; i < fit.words.size; ++i) basis_[k][i] *= fit.words.idf[i] * scale;
    }
    SetCredits(Solve(fit), present, fit);
  }

  // Words that the post lacks have x = 0, and count too. Those that matter are the topics' first.
  void AddTopWords(PostFit& fit) const {
    for (std::size_t k = 0; k < fit.near.size; ++k) {
      const std::span top = table().Keywords(fit.near.topics[k].slot);
      for (const TermId term : top.first(std::min(top.size(), kOverlapWords))) {
        const std::span listed(fit.words.terms.data(), fit.words.size);
        if (listed.size() < kMaxTerms && std::ranges::count(listed, term) == 0) {
          fit.words.terms[fit.words.size++] = term;
        }
      }
    }
    table().Look(fit.words);
  }

  [[nodiscard]] PerTopic Solve(const PostFit& fit) const {
    std::array<PerTopic, kMaxShortlist> gram{};  // U'U, less its diagonal of ones.
    for (std::size_t k = 0; k < fit.near.size; ++k) {
      for (std::size_t l = 0; l < k; ++l) {
        float product = 0;
        for (std::size_t i = 0; i < fit.words.size; ++i) product += basis_[k][i] * basis_[l][i];
        gram[k][l] = gram[l][k] = std::clamp(product, -1.0F, 1.0F);  // Lengths lag a little.
      }
    }
    PerTopic v{};
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      for (std::size_t k = 0; k < fit.near.size; ++k) {
        float pull = fit.near.topics[k].cosine;  // U'x.
        for (std::size_t l = 0; l < fit.near.size; ++l) pull -= gram[k][l] * v[l];
        const float shrunk = pull - std::clamp(pull, -kL1, kL1);
        v[k] = (is_signed_ ? shrunk : std::max(shrunk, 0.0F)) / (1 + kL2);
      }
    }
    return v;
  }

  // Topic k moves towards  x - sum over the other topics l of U[l] v[l],  as in online dictionary
  // learning, in units in which a word of the post counts 1. It moves by v[k]^4, normalised, and
  // not by v[k], or a minor topic would take over each word that the major one has yet to learn.
  void SetCredits(const PerTopic& v, std::size_t present, PostFit& fit) const {
    float square = 0;
    for (std::size_t i = 0; i < present; ++i) square += fit.words.idf[i] * fit.words.idf[i];
    fit.weights = {};
    float total = 1e-20F;
    for (std::size_t k = 0; k < fit.near.size; ++k) {
      fit.weights[k] = v[k] * v[k] * v[k] * std::abs(v[k]);
      total += std::abs(fit.weights[k]);
    }
    for (float& weight : fit.weights) weight /= total;
    for (std::size_t i = 0; i < fit.words.size; ++i) {
      const float to_counts = std::sqrt(square) / fit.words.idf[i];
      float explained = 0;
      for (std::size_t k = 0; k < fit.near.size; ++k) explained += basis_[k][i] * v[k];
      for (std::size_t k = 0; k < fit.near.size; ++k) {
        const float by_others = (explained - basis_[k][i] * v[k]) * to_counts;
        fit.credits[k][i] = fit.weights[k] * ((i < present ? 1.0F : 0.0F) - by_others);
      }
    }
  }

  bool is_signed_;
  mutable PerTopicAndTerm basis_{};  // U, for the near topics and the words in hand.
};

}  // namespace

Result<std::unique_ptr<Model>> CreateNmf(const ModelOptions& options, const ModelContext& context) {
  return CreateTopicModel<Factorisation>({.name = "nmf"}, options, context);
}

Result<std::unique_ptr<Model>> CreateRlsi(const ModelOptions& options,
                                          const ModelContext& context) {
  // A topic that is hardly near may still take a negative weight.
  return CreateTopicModel<Factorisation>(
      {.name = "rlsi", .is_signed = true, .reach = {.topics = 4}}, options, context);
}

}  // namespace groundswell::topics
