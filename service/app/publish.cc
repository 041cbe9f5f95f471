// The `publish` command.

#include <absl/strings/numbers.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <iostream>

#include "app/command.h"
#include "app/follow_bluesky.h"
#include "app/logging.h"
#include "app/publisher.h"
#include "app/reading_notes.h"
#include "app/report.h"
#include "app/scratch.h"
#include "app/settings.h"
#include "app/signals.h"
#include "feed/demo_posts.h"
#include "formats/decoder.h"
#include "formats/fields.h"
#include "store/spool.h"

namespace groundswell::app {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kJetstream =
    "wss://jetstream2.us-east.bsky.network/subscribe?wantedCollections=app.bsky.feed.post";
constexpr std::string_view kCursorFile = "groundswell-bluesky.cursor";

Error Interrupted() { return {Code::kUnavailable, "interrupted"}; }

// A post with neither id nor time is named by its place and `start`, so that one run's retries
// repeat its id and another run does not.
RecordBatch DecodeForRun(RawBatch raw, Time start, const formats::Options& options) {
  for (RawRecord& record : raw.records) record.logged = start;
  return formats::DecodeWithoutTokens(std::move(raw), options);
}

// Says when each record of a sorted recording is due.
class Pace {
 public:
  explicit Pace(double speed) : speed_(speed) {}

  Steady::time_point Due(const Record& record) {
    if (speed_ == 0 || record.fate != Fate::kAccepted) return {};
    const std::optional<Time> time = record.post.time;
    const Duration gap = time ? *time - last_ : last_ == Time::max() ? kUntimedGap : 0ms;
    last_ = time.value_or(last_);
    // Otherwise one wrong date would stall the rest for years.
    if (gap > 0ms && gap <= kLongestGap) played_ += gap;
    return start_ + std::chrono::duration_cast<Steady::duration>(
                        std::chrono::duration<double>(played_) / speed_);
  }

 private:
  static constexpr Duration kUntimedGap = 100ms;
  static constexpr Duration kLongestGap = 24h;

  double speed_;
  Steady::time_point start_ = Steady::now();
  Duration played_{};
  Time last_ = Time::max();  // Until a post has a time.
};

Status Play(store::Spool& spool, double speed, Publisher& publisher) {
  constexpr auto kShortestWait = 20ms;  // Posts that are closer share a batch.
  Pace pace(speed);
  while (true) {
    ASSIGN_OR_RETURN(const auto stored, spool.Take());
    if (stored.empty()) return publisher.Flush();
    const RecordBatch batch = store::Spool::Decode(stored);
    for (const Record& record : batch.records) {
      if (const auto due = pace.Due(record); due > Steady::now()) {
        RETURN_IF_ERROR(publisher.Flush());
        SleepUntil(std::max(due, Steady::now() + kShortestWait));
      }
      if (StopRequested()) return Interrupted();
      RETURN_IF_ERROR(publisher.Add(record));
    }
  }
}

Status PublishFile(const Config& config, const std::string& name, double speed,
                   Publisher& publisher) {
  Scratch scratch;
  ASSIGN_OR_RETURN(const auto path, scratch.NewPath());
  ASSIGN_OR_RETURN(auto spool, store::Spool::Create(path, 2 * config.store_bytes()));
  feed::FileFeed feed({feed::InputFile::Named(name)}, config.input);
  ReadingNotes notes(feed);
  Counts counts;
  for (const Time start = WallTime();;) {
    if (StopRequested()) return Interrupted();
    ASSIGN_OR_RETURN(auto raw, feed.Next());
    if (!raw) break;
    const RecordBatch batch = DecodeForRun(*std::move(raw), start, config.input);
    notes.Add(batch);
    for (const Record& record : batch.records) ++counts[record.fate];
    RETURN_IF_ERROR(spool.Add(batch));
  }
  const bool erases = counts[Fate::kDelete] + counts[Fate::kTakedown] > 0;
  if (!erases) RETURN_IF_ERROR(CheckUsable(counts, notes.Lines()));
  std::cerr << ReportCounts(counts, notes.Lines());
  return Play(spool, speed, publisher);
}

// True if the service, without our settings, would read the records otherwise.
bool Interprets(const formats::Options& options) {
  return options.times.order != formats::DateOrder::kUnknown || options.times.zone ||
         options.layout == formats::Layout::kProtobuf ||
         !std::ranges::all_of(formats::GivenNames(options), &std::string_view::empty);
}

Status PublishInput(const formats::Options& options, Publisher& publisher) {
  feed::FileFeed feed({feed::InputFile::Named("-")}, options);
  const bool interprets = Interprets(options);
  for (const Time start = WallTime(); !StopRequested();) {
    ASSIGN_OR_RETURN(const auto raw, feed.Poll(100ms));
    if (!raw) break;
    for (const RawRecord& each : raw->records) {
      const std::string_view bytes = raw->BytesOf(each);
      if (!interprets && bytes.size() <= feed::Outlet::kLargestRecord &&
          bytes.find('\n') == std::string_view::npos) {
        RETURN_IF_ERROR(publisher.Add(std::string(bytes)));
        continue;
      }
      RawBatch one;
      one.Append(each.offset, std::nullopt, bytes);
      const RecordBatch batch = DecodeForRun(std::move(one), start, options);
      for (const Record& record : batch.records) RETURN_IF_ERROR(publisher.Add(record));
    }
    RETURN_IF_ERROR(publisher.Flush());
  }
  for (const auto& [file, cause] : feed.damage()) spdlog::warn("{}: {}", file, cause);
  return {};
}

Status PublishDemo(Publisher& publisher) {
  feed::DemoPosts posts(WallTime());
  do {
    for (std::string& post : posts.Until(WallTime()))
      RETURN_IF_ERROR(publisher.Add(std::move(post)));
    RETURN_IF_ERROR(publisher.Flush());
  } while (SleepUntil(Steady::now() + 200ms));
  return {};
}

// 0 for no waiting.
Result<double> ReadSpeed(const std::string& text) {
  double speed = 0;
  if (text.empty() || text == "max" ||
      (absl::SimpleAtod(text, &speed) && (speed == 0 || speed >= 0.001)))
    return speed;
  return Error{Code::kInvalidConfig,
               fmt::format("--speed: expected max or a number from 0.001, not '{}'", text)};
}

Status PublishSource(const Config& config, const Arguments& arguments, Publisher& publisher) {
  const std::string source = arguments.One("SOURCE");
  const bool is_live = source == "demo" || source == "bluesky";
  if (is_live && arguments.Has("--speed"))
    return Error{Code::kInvalidConfig, "--speed is for recordings"};
  if (source == "demo") return PublishDemo(publisher);
  if (source == "bluesky") {
    const auto given = [&arguments](std::string_view flag, std::string_view usual) {
      return arguments.Has(flag) ? arguments.One(flag) : std::string(usual);
    };
    return FollowBluesky({given("--jetstream", kJetstream), given("--cursor-file", kCursorFile)},
                         publisher);
  }
  if (source == "-" && !arguments.Has("--speed")) return PublishInput(config.input, publisher);
  ASSIGN_OR_RETURN(const double speed, ReadSpeed(arguments.One("--speed")));
  return PublishFile(config, source, speed, publisher);
}

Status Publish(const Config& config, const Arguments& arguments) {
  StartLogging(config.json_logs);
  const api::AccessOptions& access = config.access;
  ASSIGN_OR_RETURN(
      auto outlet,
      feed::Outlet::Open(
          {.target = arguments.One("--to"),
           .kafka_properties = config.kafka.connection.properties,
           .token = access.publish_token.empty() ? access.admin_token : access.publish_token}));
  CatchStopSignals();
  Publisher publisher(std::move(outlet));
  Status status = PublishSource(config, arguments, publisher);
  if (status.ok() || publisher.sent() > 0) spdlog::info("sent {} records", publisher.sent());
  return status;
}

}  // namespace

Command PublishCommand() {
  return {"publish",
          "Send a file, standard input or a live feed to Kafka or to a running service.",
          kInput | kFiles | kPublishing,
          {{"SOURCE", "",
            "A file; - for standard input; bluesky for its live feed; demo for an invented one."},
           {"--to", "TARGET",
            "kafka://HOST:PORT[,HOST:PORT]/TOPIC, or the service's http(s):// address."},
           {"--speed", "FACTOR", "Play a recording so many times as fast as it happened. [max]"},
           {"--jetstream", "URL", fmt::format("Where Bluesky's feed is. [{}]", kJetstream)},
           {"--cursor-file", "FILE",
            fmt::format("Keeps the place in Bluesky's feed. [{}]", kCursorFile)}},
          Publish};
}

}  // namespace groundswell::app
