#include "eval/matching.h"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/successive_shortest_path_nonnegative_weights.hpp>
// This one lacks includes of its own.
#include <boost/graph/find_flow_cost.hpp>

namespace groundswell::eval {
namespace {

using Traits = boost::adjacency_list_traits<boost::vecS, boost::vecS, boost::directedS>;
using Network = boost::adjacency_list<
    boost::vecS, boost::vecS, boost::directedS, boost::no_property,
    boost::property<
        boost::edge_capacity_t, std::int64_t,
        boost::property<boost::edge_residual_capacity_t, std::int64_t,
                        boost::property<boost::edge_reverse_t, Traits::edge_descriptor,
                                        boost::property<boost::edge_weight_t, std::int64_t>>>>>;

void Connect(Network& network, std::size_t from, std::size_t to, std::int64_t cost) {
  const auto forth = add_edge(from, to, network).first;
  const auto back = add_edge(to, from, network).first;
  put(boost::edge_capacity, network, forth, 1);
  put(boost::edge_capacity, network, back, 0);
  put(boost::edge_weight, network, forth, cost);
  put(boost::edge_weight, network, back, -cost);
  put(boost::edge_reverse, network, forth, back);
  put(boost::edge_reverse, network, back, forth);
}

}  // namespace

// As a flow of least cost: one unit leaves each left end, and pays `heaviest` less the weight of
// the edge that it takes, or all of `heaviest` to take none.
std::int64_t HeaviestMatching(std::span<const Edge> edges) {
  if (edges.empty()) return 0;
  const std::size_t lefts = std::ranges::max(edges, {}, &Edge::left).left + 1;
  const std::size_t rights = std::ranges::max(edges, {}, &Edge::right).right + 1;
  const std::int64_t heaviest = std::ranges::max(edges, {}, &Edge::weight).weight;
  const std::size_t source = lefts + rights;
  const std::size_t sink = source + 1;
  Network network(sink + 1);
  for (std::size_t left = 0; left < lefts; ++left) {
    Connect(network, source, left, 0);
    Connect(network, left, sink, heaviest);
  }
  for (std::size_t right = 0; right < rights; ++right) Connect(network, lefts + right, sink, 0);
  for (const Edge& edge : edges)
    Connect(network, edge.left, lefts + edge.right, heaviest - edge.weight);
  boost::successive_shortest_path_nonnegative_weights(network, source, sink);
  return heaviest * static_cast<std::int64_t>(lefts) - boost::find_flow_cost(network);
}

}  // namespace groundswell::eval
