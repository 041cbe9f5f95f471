#pragma once
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/record.h"
#include "core/rules.h"
#include "detect/detector.h"
#include "detect/effort.h"
#include "detect/steady_clock.h"
#include "detect/watch_matcher.h"

namespace groundswell::detect {

// Gives each watch a detector of its own, which sees only the posts that the watch matches.
// Wherever it goes through several watches, it does so in order of id. Watches that are alike
// give the same alerts.
class WatchSet {
 public:
  // The watches share their memory equally, in steps of two between these.
  static constexpr std::size_t kLeastBytesEach = Limits::kMinBytes;
  static constexpr std::size_t kMostBytesEach = 8 << 20;

  struct Entry {
    std::shared_ptr<const Watch> watch;
    std::unique_ptr<Detector> detector;
    std::uint64_t matches = 0;
    // Its detector has had a slice, and so knows since when it has matched nothing.
    bool started = false;
    WatchMatcher::Slot slot = 0;
    std::vector<SlicePost> matched;  // During one Learn.
  };

  // Takes what one watch's detector reported.
  using Report = std::function<void(const Watch&, const Detector&, const Outcome&)>;

  WatchSet(DetectorContext context, std::size_t memory_bytes)
      : context_(std::move(context)), memory_bytes_(memory_bytes) {}
  WatchSet(const WatchSet&) = delete;
  WatchSet& operator=(const WatchSet&) = delete;

  // A watch that is there keeps its baseline, and requires the filter that it had.
  void Upsert(std::shared_ptr<const Watch> watch);
  // Requires one that is there.
  void Remove(const std::string& id);

  // `records` has the record of each post of the slice.
  void Learn(const Slice& slice, std::span<const Record* const> records, const Report& report);
  void ForEach(const std::function<void(Detector&, Outcome&)>& change, const Report& report);

  [[nodiscard]] const auto& entries() const { return entries_; }
  // Null if there is no such watch.
  [[nodiscard]] const Detector* Find(std::string_view id) const;

  // Returns what saves the present state. It may be called later, on any thread.
  [[nodiscard]] std::function<std::string()> Freeze() const;
  // Requires a new set. Fails with kDamaged.
  Status Restore(std::string_view bytes);

 private:
  Entry& Add(std::shared_ptr<const Watch> watch);
  [[nodiscard]] std::size_t BytesEach(std::size_t watches) const;
  void ShareMemory();

  DetectorContext context_;
  std::size_t memory_bytes_;
  std::map<std::string, Entry, std::less<>> entries_;
  std::size_t bytes_each_ = kMostBytesEach;
  SteadyClock clock_;
  Effort effort_;
  Time now_;
  WatchMatcher matcher_;
  std::vector<Entry*> by_slot_;
  // Those that may be new or have an open alert. During Learn, also those with a post.
  std::vector<Entry*> due_;
  std::vector<WatchMatcher::Slot> matches_;
  Outcome outcome_;
};

}  // namespace groundswell::detect
