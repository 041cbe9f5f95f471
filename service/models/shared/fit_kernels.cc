#include "models/shared/fit_kernels.h"

#include <algorithm>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/shared/fit_kernels.cc"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace groundswell::models::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;

constexpr float kTiny = 1e-30F;  // Keeps a divisor above zero.

// The lanes past the last term hold `padding`, whatever an earlier post left there.
HWY_INLINE hn::Vec<Floats> LoadTerms(const PerTerm& values, std::size_t at, std::size_t terms,
                                     float padding = 0) {
  const Floats floats;
  return hn::IfThenElse(hn::FirstN(floats, terms - at), hn::Load(floats, &values[at]),
                        hn::Set(floats, padding));
}

void SharePairs(FitShape shape, std::size_t window, const PerTopicAndTerm& left,
                const PerTopicAndTerm& right, const PerTerm* rest, PerTopicAndTerm& shares) {
  const Floats floats;
  const auto one = hn::Set(floats, 1);
  const auto nearest = hn::Set(floats, shape.terms > 1 ? 1.0F : 0.0F);
  const auto farthest = hn::Set(floats, static_cast<float>(window));
  for (std::size_t at = 0; at < shape.terms; at += hn::Lanes(floats)) {
    for (std::size_t k = 0; k < shape.topics; ++k) {
      hn::Store(hn::Zero(floats), floats, &shares[k][at]);
    }
    auto partners = hn::Zero(floats);
    const auto positions = hn::Iota(floats, static_cast<float>(at));
    const std::size_t end = std::min(shape.terms, at + hn::Lanes(floats) + window);
    for (std::size_t i = at - std::min(at, window); i < end; ++i) {
      auto total = hn::Set(floats, kTiny);
      if (rest != nullptr) total = hn::Add(total, LoadTerms(rest[i], at, shape.terms));
      for (std::size_t k = 0; k < shape.topics; ++k) {
        total = hn::MulAdd(hn::Set(floats, left[k][i]), hn::Load(floats, &right[k][at]), total);
      }
      const auto apart = hn::Abs(hn::Sub(positions, hn::Set(floats, static_cast<float>(i))));
      const auto paired = hn::And(hn::And(hn::Ge(apart, nearest), hn::Le(apart, farthest)),
                                  hn::FirstN(floats, shape.terms - at));
      partners = hn::Add(partners, hn::IfThenElseZero(paired, one));
      const auto inverse = hn::IfThenElseZero(paired, hn::Div(one, total));
      for (std::size_t k = 0; k < shape.topics; ++k) {
        float* const sum = &shares[k][at];
        hn::Store(hn::MulAdd(hn::Set(floats, left[k][i]), inverse, hn::Load(floats, sum)), floats,
                  sum);
      }
    }
    const auto per_partner = hn::Div(one, hn::Max(partners, one));
    for (std::size_t k = 0; k < shape.topics; ++k) {
      const auto factor = hn::Mul(LoadTerms(right[k], at, shape.terms), per_partner);
      hn::Store(hn::Mul(hn::Load(floats, &shares[k][at]), factor), floats, &shares[k][at]);
    }
  }
}

PerTopic ShareWords(FitShape shape, const PerTopic& weights, const PerTopicAndTerm& words,
                    PerTopicAndTerm& shares) {
  const Floats floats;
  PerTopic sums{};
  for (std::size_t at = 0; at < shape.terms; at += hn::Lanes(floats)) {
    auto total = hn::Set(floats, kTiny);
    for (std::size_t k = 0; k < shape.topics; ++k) {
      const auto part = hn::Mul(hn::Set(floats, weights[k]), LoadTerms(words[k], at, shape.terms));
      hn::Store(part, floats, &shares[k][at]);
      total = hn::Add(total, part);
    }
    const auto inverse = hn::Div(hn::Set(floats, 1), total);
    for (std::size_t k = 0; k < shape.topics; ++k) {
      const auto share = hn::Mul(hn::Load(floats, &shares[k][at]), inverse);
      hn::Store(share, floats, &shares[k][at]);
      sums[k] += hn::GetLane(hn::SumOfLanes(floats, share));
    }
  }
  return sums;
}

PerTopic SumLogs(FitShape shape, const PerTopicAndTerm& words) {
  const Floats floats;
  PerTopic sums{};
  for (std::size_t k = 0; k < shape.topics; ++k) {
    auto sum = hn::Zero(floats);
    for (std::size_t at = 0; at < shape.terms; at += hn::Lanes(floats)) {
      sum = hn::Add(sum, hn::Log(floats, LoadTerms(words[k], at, shape.terms, 1)));
    }
    sums[k] = hn::GetLane(hn::SumOfLanes(floats, sum));
  }
  return sums;
}

}  // namespace groundswell::models::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace groundswell::models {

HWY_EXPORT(SharePairs);
HWY_EXPORT(ShareWords);
HWY_EXPORT(SumLogs);

void SharePairs(FitShape shape, std::size_t window, const PerTopicAndTerm& left,
                const PerTopicAndTerm& right, const PerTerm* rest, PerTopicAndTerm& shares) {
  HWY_DYNAMIC_DISPATCH(SharePairs)(shape, window, left, right, rest, shares);
}

PerTopic ShareWords(FitShape shape, const PerTopic& weights, const PerTopicAndTerm& words,
                    PerTopicAndTerm& shares) {
  return HWY_DYNAMIC_DISPATCH(ShareWords)(shape, weights, words, shares);
}

PerTopic SumLogs(FitShape shape, const PerTopicAndTerm& words) {
  return HWY_DYNAMIC_DISPATCH(SumLogs)(shape, words);
}

}  // namespace groundswell::models
#endif
