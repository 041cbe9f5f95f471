#include "topics/shared/fit_kernels.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "topics/shared/fit_kernels.cc"
#include <hwy/foreach_target.h>  // Compiles this file once for each instruction set.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace groundswell::topics::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;

constexpr float kTiny = 1e-30F;  // Keeps a divisor above zero.
constexpr float kTrace = 0.05F;  // In posts.

// The lanes past the last term are zero, whatever an earlier post left there.
HWY_INLINE hn::Vec<Floats> LoadTerms(const PerTerm& values, std::size_t at, FitShape shape) {
  return hn::IfThenElseZero(hn::FirstN(Floats(), shape.terms - at),
                            hn::Load(Floats(), &values[at]));
}

void Smooth(FitShape shape, const Smoothing* smoothing, const PerTopicAndTerm& counts,
            const PerTerm& share, PerTopicAndTerm& phi, PerTerm& known) {
  const Floats floats;
  for (std::size_t at = 0; at < shape.terms; at += hn::Lanes(floats)) {
    auto total = hn::Zero(floats);
    for (std::size_t k = 0; k < shape.topics; ++k) {
      const Smoothing& by = smoothing[k];
      const auto count =
          hn::ZeroIfNegative(hn::Sub(LoadTerms(counts[k], at, shape), hn::Set(floats, by.own)));
      const auto prior = hn::MulAdd(hn::Set(floats, by.per_share), LoadTerms(share, at, shape),
                                    hn::Set(floats, by.flat));
      hn::Store(hn::Mul(hn::Add(count, prior), hn::Set(floats, by.scale)), floats, &phi[k][at]);
      total = hn::Add(total, count);
    }
    const auto seen = hn::Gt(total, hn::Set(floats, kTrace));
    hn::Store(hn::IfThenElseZero(seen, hn::Set(floats, 1)), floats, &known[at]);
  }
}

PerTopic SharePairs(FitShape shape, std::size_t window, const PerTopic& prior,
                    const PerTopicAndTerm& left, const PerTopicAndTerm& right, const PerTerm* rest,
                    PerTopicAndTerm& shares) {
  const Floats floats;
  const auto one = hn::Set(floats, 1);
  const auto nearest = hn::Set(floats, shape.terms > 1 ? 1.0F : 0.0F);
  const auto farthest = hn::Set(floats, static_cast<float>(window));
  PerTopic means{};
  for (std::size_t at = 0; at < shape.terms; at += hn::Lanes(floats)) {
    HWY_ALIGN float weighted[kMaxShortlist][hn::MaxLanes(floats)];  // prior * right.
    for (std::size_t k = 0; k < shape.topics; ++k) {
      hn::Store(hn::Mul(hn::Set(floats, prior[k]), LoadTerms(right[k], at, shape)), floats,
                weighted[k]);
      hn::Store(hn::Zero(floats), floats, &shares[k][at]);
    }
    auto partners = hn::Zero(floats);
    const auto positions = hn::Iota(floats, static_cast<float>(at));
    const auto in_post = hn::FirstN(floats, shape.terms - at);
    const std::size_t end = std::min(shape.terms, at + hn::Lanes(floats) + window);
    for (std::size_t i = at - std::min(at, window); i < end; ++i) {
      auto total = hn::Set(floats, kTiny);
      if (rest != nullptr) total = hn::Add(total, LoadTerms(rest[i], at, shape));
      for (std::size_t k = 0; k < shape.topics; ++k) {
        total = hn::MulAdd(hn::Set(floats, left[k][i]), hn::Load(floats, weighted[k]), total);
      }
      const auto apart = hn::Abs(hn::Sub(positions, hn::Set(floats, static_cast<float>(i))));
      const auto paired =
          hn::And(hn::And(hn::Ge(apart, nearest), hn::Le(apart, farthest)), in_post);
      partners = hn::Add(partners, hn::IfThenElseZero(paired, one));
      const auto inverse = hn::IfThenElseZero(paired, hn::Div(one, total));
      for (std::size_t k = 0; k < shape.topics; ++k) {
        const auto sum = hn::Load(floats, &shares[k][at]);
        hn::Store(hn::MulAdd(hn::Set(floats, left[k][i]), inverse, sum), floats, &shares[k][at]);
      }
    }
    const auto per_partner = hn::Div(one, hn::Max(partners, one));
    for (std::size_t k = 0; k < shape.topics; ++k) {
      const auto sum = hn::Mul(hn::Load(floats, &shares[k][at]), hn::Load(floats, weighted[k]));
      const auto share = hn::Mul(sum, per_partner);
      hn::Store(share, floats, &shares[k][at]);
      means[k] += hn::GetLane(hn::SumOfLanes(floats, share)) / static_cast<float>(shape.terms);
    }
  }
  return means;
}

PerTopic ShareWords(FitShape shape, const PerTopic& prior, const PerTopicAndTerm& words,
                    const PerTerm& amounts, PerTopicAndTerm& shares) {
  const Floats floats;
  PerTopic sums{};
  for (std::size_t at = 0; at < shape.terms; at += hn::Lanes(floats)) {
    auto total = hn::Set(floats, kTiny);
    for (std::size_t k = 0; k < shape.topics; ++k) {
      const auto part = hn::Mul(hn::Set(floats, prior[k]), LoadTerms(words[k], at, shape));
      hn::Store(part, floats, &shares[k][at]);
      total = hn::Add(total, part);
    }
    const auto scale = hn::Div(LoadTerms(amounts, at, shape), total);
    for (std::size_t k = 0; k < shape.topics; ++k) {
      const auto share = hn::Mul(hn::Load(floats, &shares[k][at]), scale);
      hn::Store(share, floats, &shares[k][at]);
      sums[k] += hn::GetLane(hn::SumOfLanes(floats, share));
    }
  }
  return sums;
}

}  // namespace groundswell::topics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace groundswell::topics {

HWY_EXPORT(Smooth);
HWY_EXPORT(SharePairs);
HWY_EXPORT(ShareWords);

void Smooth(FitShape shape, const Smoothing* smoothing, const PerTopicAndTerm& counts,
            const PerTerm& share, PerTopicAndTerm& phi, PerTerm& known) {
  HWY_DYNAMIC_DISPATCH(Smooth)(shape, smoothing, counts, share, phi, known);
}

PerTopic SharePairs(FitShape shape, std::size_t window, const PerTopic& prior,
                    const PerTopicAndTerm& left, const PerTopicAndTerm& right, const PerTerm* rest,
                    PerTopicAndTerm& shares) {
  return HWY_DYNAMIC_DISPATCH(SharePairs)(shape, window, prior, left, right, rest, shares);
}

PerTopic ShareWords(FitShape shape, const PerTopic& prior, const PerTopicAndTerm& words,
                    const PerTerm& amounts, PerTopicAndTerm& shares) {
  return HWY_DYNAMIC_DISPATCH(ShareWords)(shape, prior, words, amounts, shares);
}

}  // namespace groundswell::topics
#endif
