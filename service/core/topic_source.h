#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/topic.h"

namespace groundswell {

// Hands out one model's topic ids. Each model has its own lane in the one namespace, so its ids
// do not depend on which others run beside it. The engine owns and saves the count.
struct TopicIds {
  static constexpr std::uint64_t kLanes = 16;

  std::uint64_t lane = 0;
  std::uint64_t issued = 0;

  TopicId Next() { return {++issued * kLanes + lane}; }
};

// How full one bounded table is. The name is a constant: it becomes a metric label.
struct Gauge {
  std::string_view name;
  std::size_t size = 0;
  std::size_t cap = 0;
};

// What lists topics to users: a topic model its themes, and the detector its stories.
// None of these calls changes it.
class TopicSource {
 public:
  // A post's text can be shown for this many posts after it, or fewer if they are long, and then
  // for as long as it is cited.
  static constexpr std::uint64_t kRecentPosts = 49'152;

  virtual ~TopicSource() = default;

  // Up to `limit` current topics, the ones to show first at the front. Called about once a second.
  [[nodiscard]] virtual std::vector<Topic> Topics(std::size_t limit) const = 0;

  // The current topics of a text with these distinct terms, heaviest first, without learning from
  // it. Weights add up to 1 or less; none if no topic fits.
  [[nodiscard]] virtual std::vector<TopicWeight> Infer(std::span<const TermId> terms) const = 0;

  // Appends every post that it may yet give as an example. Called every few thousand posts.
  virtual void CitePosts(std::vector<PostSeq>& posts) const = 0;

  [[nodiscard]] virtual std::vector<Gauge> Gauges() const = 0;
};

}  // namespace groundswell
