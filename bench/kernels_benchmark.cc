// The models' vector kernels on one post, with everything in the cache.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <span>
#include <vector>

#include "topics/shared/fit_kernels.h"
#include "topics/shared/plan.h"
#include "topics/shared/row_kernels.h"
#include "topics/shared/word_odds.h"

namespace groundswell::topics {
namespace {

constexpr std::size_t kTopics = 100;
constexpr std::size_t kWords = 512;
constexpr std::size_t kPosts = 1024;

// Random inputs for posts of as many terms as the case's argument.
class Kernels : public benchmark::Fixture {
 public:
  void SetUp(const benchmark::State& state) override {
    random_.seed(1);
    shape = {.topics = reach.topics, .terms = static_cast<std::size_t>(state.range(0))};
    for (Tally& tally : std::span(tallies).subspan(kFirstSlot)) tally.scale = Random();
    std::ranges::generate(table_, [this] { return RandomRow(); });
    posts_.resize(kPosts * shape.terms);
    std::ranges::generate(posts_, [this] { return &table_[random_() % kWords]; });
    Randomise(prior);
    Randomise(weights);
    for (PerTerm& topic : counts) Randomise(topic);
  }

 protected:
  // A different post each time, so that the CPU cannot learn the branches.
  Rows NextPost() { return Rows(posts_).subspan(next_++ % kPosts * shape.terms, shape.terms); }

  const Reach reach = Method{}.reach;
  FitShape shape;
  std::array<Tally, kFirstSlot + kTopics> tallies;
  PerTopic prior{};
  PerTerm weights{};
  PerTopicAndTerm counts{};
  PerTerm per_term{};
  PerTopicAndTerm per_topic_and_term{};

 private:
  float Random() { return std::uniform_real_distribution<float>(0.01F, 1)(random_); }

  void Randomise(auto& values) {
    std::ranges::generate(values, [this] { return Random(); });
  }

  Row RandomRow() {
    std::array<Slot, kTopics> slots{};
    std::iota(slots.begin(), slots.end(), kFirstSlot);
    std::ranges::shuffle(slots, random_);
    Row row;
    const std::size_t used = 1 + random_() % kRowCells;
    std::copy_n(slots.begin(), used, row.slots.begin());
    std::generate_n(row.counts.begin(), used, [this] { return Random(); });
    return row;
  }

  std::mt19937 random_;
  std::vector<Row> table_ = std::vector<Row>(kWords);
  std::vector<const Row*> posts_;
  std::size_t next_ = 0;
};

void Repeat(benchmark::State& state, const auto& call) {
  for ([[maybe_unused]] auto iteration : state) {
    call();
    benchmark::ClobberMemory();
  }
}

BENCHMARK_DEFINE_F(Kernels, MatchRows)(benchmark::State& state) {
  Repeat(state,
         [&] { benchmark::DoNotOptimize(MatchRows(NextPost(), weights, tallies.data(), reach)); });
}

BENCHMARK_DEFINE_F(Kernels, WeighTerms)(benchmark::State& state) {
  Repeat(state, [&] {
    PerTerm share = weights;  // The kernel overwrites it.
    WeighTerms(shape.terms, 1000, share.data(), per_term.data());
  });
}

BENCHMARK_DEFINE_F(Kernels, ReadRows)(benchmark::State& state) {
  Repeat(state, [&] { ReadRows(NextPost(), kFirstSlot, 1, per_term); });
}

BENCHMARK_DEFINE_F(Kernels, PlaceInRows)(benchmark::State& state) {
  std::array<std::uint8_t, kMaxTerms> cells{};
  Repeat(state,
         [&] { PlaceInRows(NextPost(), kFirstSlot, tallies.data(), cells.data(), per_term); });
}

BENCHMARK_DEFINE_F(Kernels, Smooth)(benchmark::State& state) {
  std::array<Smoothing, kMaxShortlist> smoothing;
  smoothing.fill({.own = 0.1F, .flat = 0.01F, .per_share = 1, .scale = 0.001F});
  Repeat(state,
         [&] { Smooth(shape, smoothing.data(), counts, weights, per_topic_and_term, per_term); });
}

BENCHMARK_DEFINE_F(Kernels, SharePairs)(benchmark::State& state) {
  Repeat(state, [&] {
    benchmark::DoNotOptimize(
        SharePairs(shape, kBitermWindow, prior, counts, counts, nullptr, per_topic_and_term));
  });
}

BENCHMARK_DEFINE_F(Kernels, ShareWords)(benchmark::State& state) {
  Repeat(state, [&] {
    benchmark::DoNotOptimize(ShareWords(shape, prior, counts, weights, per_topic_and_term));
  });
}

void TermCounts(benchmark::internal::Benchmark* cases) {
  cases->ArgName("terms")->Arg(8)->Arg(kMaxTerms);
}

BENCHMARK_REGISTER_F(Kernels, MatchRows)->Apply(TermCounts);
BENCHMARK_REGISTER_F(Kernels, WeighTerms)->Apply(TermCounts);
BENCHMARK_REGISTER_F(Kernels, ReadRows)->Apply(TermCounts);
BENCHMARK_REGISTER_F(Kernels, PlaceInRows)->Apply(TermCounts);
BENCHMARK_REGISTER_F(Kernels, Smooth)->Apply(TermCounts);
BENCHMARK_REGISTER_F(Kernels, SharePairs)->Apply(TermCounts);
BENCHMARK_REGISTER_F(Kernels, ShareWords)->Apply(TermCounts);

}  // namespace
}  // namespace groundswell::topics
