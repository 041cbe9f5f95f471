#pragma once
#include "models/shared/topic_model.h"

// The pieces that the probabilistic models share.
namespace groundswell::models {

// The smoothed probability of each word of the post in each near topic:
//
//   phi[k][w] = (n[k][w] + beta) / (n[k] + beta * V)
//
// The vocabulary is open, so V is a constant: about the words that matter to any one topic.
struct Smoothing {
  float beta = 0;
  float words = 0;  // V.
};
void WordProbabilities(const WordTopicTable& table, const PostFit& fit, Smoothing smoothing,
                       PerTopicAndTerm& phi);

// P(k | post) if one topic wrote it all, with the evidence of its words raised to `sharpness`.
PerTopic WholePostPosterior(const WordTopicTable& table, const PostFit& fit,
                            const PerTopicAndTerm& phi, float sharpness);

// Sets each topic's weight to its mean credit.
void WeighByCredits(PostFit& fit);

}  // namespace groundswell::models
