#pragma once
#include <cstddef>

#include "models/shared/row.h"

// Vector loops that share out a post's words among its shortlisted topics. A lane is a word, so
// the sum over topics that normalises each share needs no work across lanes.
namespace groundswell::models {

struct FitShape {
  std::size_t topics = 0;
  std::size_t terms = 0;
};

// Shares out each pair of words that are at most `window` apart:
//
//   r(k | i, j) = left[k][i] * right[k][j] / (rest[i][j] + sum over topics of the same)
//
// shares[k][j] is the mean of r(k | i, j) over the partners i of word j. A lone word is its own
// partner. `rest` is what other causes explain, a row for each term; null if there are none.
void SharePairs(FitShape shape, std::size_t window, const PerTopicAndTerm& left,
                const PerTopicAndTerm& right, const PerTerm* rest, PerTopicAndTerm& shares);

// shares[k][j] = weights[k] * words[k][j] / sum over topics of the same.
// Returns each topic's sum of shares.
PerTopic ShareWords(FitShape shape, const PerTopic& weights, const PerTopicAndTerm& words,
                    PerTopicAndTerm& shares);

// For each topic, the sum over terms of ln words[k][j]. Requires positive numbers.
PerTopic SumLogs(FitShape shape, const PerTopicAndTerm& words);

}  // namespace groundswell::models
