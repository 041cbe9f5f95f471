#include "runtime/feed_monitor.h"

#include <spdlog/spdlog.h>
#include <algorithm>
#include <utility>
#include "ingest/decoder.h"

namespace groundswell::runtime {
namespace {

using namespace std::chrono_literals;

constexpr Duration kStaleAfter = 1min;
constexpr double kUsualGapsToStale = 20;
constexpr double kKept = 0.99;
constexpr std::uint64_t kPostsToMissAuthors = 20;
constexpr std::size_t kRejectionsKept = 20;

}  // namespace

void FeedMonitor::Saw(const RecordBatch& batch, Time now) {
  for (const Record& record : batch.records) {
    if (record.rejected != nullptr) {
      if (rejections_.size() == kRejectionsKept) rejections_.pop_front();
      rejections_.push_back(
          {batch.partition, record.offset, record.fate, std::string(record.rejected->reason)});
    }
    if (record.fate == Fate::kAccepted)
      without_author_ = record.post.author.empty() ? without_author_ + 1 : 0;
    const std::optional<Time> logged = std::min(record.logged, std::optional(now));
    if (latest_ && logged > latest_) {
      moments_ = kKept * moments_ + 1;
      seconds_ = kKept * seconds_ + ToSeconds(*logged - *latest_);
      posts_ *= kKept;
    }
    posts_ += seconds_ > 0 && record.fate == Fate::kAccepted ? 1 : 0;
    latest_ = std::max(latest_, logged);
  }
  if (without_author_ >= kPostsToMissAuthors && !std::exchange(told_of_authors_, true))
    spdlog::warn("{}", ingest::kNoAuthors);
  if (const auto logged = batch.records.back().logged) read_up_to_[batch.partition] = *logged;
}

bool FeedMonitor::IsAtEnd(const feed::FeedState& feed) {
  return feed.reached && !feed.partitions.empty() &&
         std::ranges::all_of(feed.partitions, [](const auto& each) {
           return each.second.at_end || each.second.leaderless;
         });
}

bool FeedMonitor::IsInBacklog(Time now) const { return !latest_ || now - *latest_ > kStaleAfter; }

std::string FeedMonitor::CheckBackfill(const Counts& counts) {
  constexpr std::uint64_t kFewestPosts = 100;
  if (!checked_) checked_ = counts;
  if (const std::uint64_t posts = counts[Fate::kAccepted] - (*checked_)[Fate::kAccepted];
      posts >= kFewestPosts) {
    backfilling_ = 2 * (counts.backfill - checked_->backfill) > posts;
    checked_ = counts;
  }
  return backfilling_ ? "most posts are over an hour older than others that came before, and "
                        "cannot raise alerts; "
                        "give a recording a data_dir of its own, or use replay"
                      : "";
}

void FeedMonitor::Describe(const feed::FeedState& feed, std::optional<Time> learned, Time now,
                           ServiceState& state) const {
  state.partitions = feed.partitions.size();
  for (const auto& [id, partition] : feed.partitions) {
    if (partition.at_end || partition.end <= partition.next) continue;
    state.lag_records += partition.end.value - partition.next.value;
    const auto read = read_up_to_.find(id);
    state.lag = std::max(state.lag, now - (read == read_up_to_.end() ? started_ : read->second));
  }
  // A restart does not make a dead feed fresh.
  const Duration silence = now - latest_.value_or(std::min(learned.value_or(started_), started_));
  const double usual_gap = moments_ > 0 ? seconds_ / moments_ : 0;
  state.last_record = latest_;
  state.posts_per_second =
      seconds_ > 0 ? posts_ / (seconds_ + std::max(0.0, ToSeconds(silence))) : 0;
  state.stale = state.lag > kStaleAfter ||
                (silence > kStaleAfter && ToSeconds(silence) > kUsualGapsToStale * usual_gap);
  if (silence > kStaleAfter && state.stale && state.lag_records == 0) state.posts_per_second = 0;
  state.rejections.assign(rejections_.begin(), rejections_.end());
}

}  // namespace groundswell::runtime
