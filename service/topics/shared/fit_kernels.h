#pragma once
#include <cstddef>

#include "topics/shared/row.h"

// Vector loops that share out a post's words among its shortlisted topics. A lane is a word, so
// the sum over topics that normalises each share needs no work across lanes.
namespace groundswell::topics {

struct FitShape {
  std::size_t topics = 0;
  std::size_t terms = 0;
};

struct Smoothing {
  float own = 0;
  float flat = 0;
  float per_share = 0;
  float scale = 0;
};

// With the smoothing of topic k, and n = max(counts[k][j] - own, 0):
//
//   phi[k][j] = (n + flat + per_share * share[j]) * scale
//
// known[j] is 1 if n comes to more than a trace in all the topics, and otherwise 0.
void Smooth(FitShape shape, const Smoothing* smoothing, const PerTopicAndTerm& counts,
            const PerTerm& share, PerTopicAndTerm& phi, PerTerm& known);

// Shares out each pair of words that are at most `window` apart:
//
//   r(k | i, j) = prior[k] * left[k][i] * right[k][j] / (rest[i][j] + sum over topics of the same)
//
// shares[k][j] is the mean of r(k | i, j) over the partners i of word j; a lone word is its own
// partner. `rest` is what other causes explain, a row for each term, or null if there are none.
// Returns each topic's mean share.
PerTopic SharePairs(FitShape shape, std::size_t window, const PerTopic& prior,
                    const PerTopicAndTerm& left, const PerTopicAndTerm& right, const PerTerm* rest,
                    PerTopicAndTerm& shares);

// shares[k][j] = amounts[j] * prior[k] * words[k][j] / sum over topics of prior[k] * words[k][j].
// Returns each topic's sum of shares.
PerTopic ShareWords(FitShape shape, const PerTopic& prior, const PerTopicAndTerm& words,
                    const PerTerm& amounts, PerTopicAndTerm& shares);

}  // namespace groundswell::topics
