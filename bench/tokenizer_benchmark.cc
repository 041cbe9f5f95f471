// The tokeniser on invented posts. An item is a post.

#include <benchmark/benchmark.h>

#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "text/tokenizer.h"

namespace groundswell::text {
namespace {

using Pieces = std::vector<std::string_view>;

// Drawn at random, so that the CPU cannot learn where the words end.
std::vector<std::string> InventPosts(const Pieces& pieces, std::size_t least_bytes) {
  std::mt19937 random(1);
  std::vector<std::string> posts(4096);
  for (std::string& post : posts) {
    while (post.size() < least_bytes) post += pieces[random() % pieces.size()];
  }
  return posts;
}

void TokenizePosts(benchmark::State& state, const Pieces& pieces) {
  const auto posts = InventPosts(pieces, state.range(0));
  std::vector<Token> tokens;
  std::size_t next = 0;
  std::int64_t bytes = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const std::string& post = posts[next++ % posts.size()];
    tokens.clear();
    Tokenize(post, tokens);
    benchmark::DoNotOptimize(tokens.data());
    bytes += std::ssize(post);
  }
  state.SetItemsProcessed(state.iterations());
  state.SetBytesProcessed(bytes);
}

void PostSizes(benchmark::internal::Benchmark* cases) {
  cases->ArgName("bytes")->Arg(100)->Arg(4000);
}

BENCHMARK_CAPTURE(TokenizePosts, english,
                  Pieces{"the ", "Harbour ", "bridge ", "is ", "closed, ", "smoke ", "over ", "a ",
                         "warehouse. ", "can't ", "believe ", "firefighters ", "tonight! ", "I "})
    ->Apply(PostSizes);
BENCHMARK_CAPTURE(TokenizePosts, markup,
                  Pieces{"RT ", "@harbour_watch ", "#HarbourFire ", "https://example.com/a1B2c3 ",
                         "$PORT ", "&amp; ", "3.5 ", "🔥 ", "👩‍🚒 ", "smoke ", "bridge ",
                         "closed "})
    ->Apply(PostSizes);
BENCHMARK_CAPTURE(TokenizePosts, accented,
                  Pieces{"el ", "puente ", "está ", "cerrado, ", "explosión ", "über ", "Straße ",
                         "fumée ", "près ", "du ", "marché. ", "não "})
    ->Apply(PostSizes);
BENCHMARK_CAPTURE(TokenizePosts, russian,
                  Pieces{"Мост ", "закрыт, ", "в ", "порту ", "дым ", "над ", "складом. ", "и "})
    ->Apply(PostSizes);
BENCHMARK_CAPTURE(TokenizePosts, japanese,
                  Pieces{"港", "の", "倉庫", "で", "火事", "です。", "ニュース", "を", "見た、"})
    ->Apply(PostSizes);

}  // namespace
}  // namespace groundswell::text
