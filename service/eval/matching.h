#pragma once
#include <cstddef>
#include <cstdint>
#include <span>

namespace groundswell::eval {

// Each side is numbered from 0.
struct Edge {
  std::size_t left;
  std::size_t right;
  std::int64_t weight;
};

// The largest total weight of edges of which no two share an end.
std::int64_t HeaviestMatching(std::span<const Edge> edges);

}  // namespace groundswell::eval
