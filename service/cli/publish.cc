// The `publish` command.

#include <absl/strings/numbers.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <iostream>

#include "cli/command.h"
#include "cli/reading_notes.h"
#include "cli/report.h"
#include "cli/scratch.h"
#include "clients/http_client.h"
#include "codec/native.h"
#include "config/settings.h"
#include "feed/demo_posts.h"
#include "feed/follow_bluesky.h"
#include "feed/follow_mastodon.h"
#include "feed/publisher.h"
#include "ingest/decoder.h"
#include "ingest/fields.h"
#include "runtime/logging.h"
#include "runtime/signals.h"
#include "store/spool.h"

namespace groundswell::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kJetstream =
    "wss://jetstream2.us-east.bsky.network/subscribe?wantedCollections=app.bsky.feed.post"
    "&wantedCollections=app.bsky.actor.profile";

Error Interrupted() { return {Code::kUnavailable, "interrupted"}; }

// A post with neither id nor time is named by its place and `start`, so that one run's retries
// repeat its id and another run does not.
RecordBatch DecodeForRun(RawBatch raw, Time start, const ingest::Options& options) {
  for (RawRecord& record : raw.records) record.logged = start;
  return ingest::Decode(std::move(raw), options, ingest::Stage::kNamed);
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

Status Play(store::Spool& spool, double speed, feed::Publisher& publisher) {
  constexpr auto kShortestWait = 20ms;  // Posts that are closer share a batch.
  Pace pace(speed);
  while (true) {
    ASSIGN_OR_RETURN(const auto stored, spool.Take());
    if (stored.empty()) return publisher.Flush();
    const RecordBatch batch = store::Spool::Decode(stored);
    for (const Record& record : batch.records) {
      if (const auto due = pace.Due(record); due > Steady::now()) {
        RETURN_IF_ERROR(publisher.Flush());
        feed::SleepUntil(std::max(due, Steady::now() + kShortestWait), runtime::StopRequested);
      }
      if (runtime::StopRequested()) return Interrupted();
      RETURN_IF_ERROR(publisher.Add(record.parsed()));
    }
  }
}

Status PublishFile(const config::Config& config, const std::string& name, double speed,
                   feed::Publisher& publisher) {
  Scratch scratch;
  ASSIGN_OR_RETURN(const auto path, scratch.NewPath());
  ASSIGN_OR_RETURN(auto spool, store::Spool::Create(path, 2 * config.store_bytes()));
  feed::FileFeed feed({feed::InputFile::Named(name)}, config.input);
  ReadingNotes notes(feed);
  Counts counts;
  bool amends = false;
  for (const Time start = WallTime();;) {
    if (runtime::StopRequested()) return Interrupted();
    ASSIGN_OR_RETURN(auto raw, feed.Next());
    if (!raw) break;
    const RecordBatch batch = DecodeForRun(*std::move(raw), start, config.input);
    notes.Add(batch);
    for (const Record& record : batch.records) {
      ++counts[record.fate];
      amends = amends || IsAmendment(record.fate);
    }
    RETURN_IF_ERROR(spool.Add(batch));
  }
  if (!amends) RETURN_IF_ERROR(CheckUsable(counts, notes.Lines()));
  std::cerr << ReportCounts(counts, notes.Lines());
  return Play(spool, speed, publisher);
}

// True if the service, without our settings, would read the records otherwise.
bool Interprets(const ingest::Options& options) {
  return options.times.order != ingest::DateOrder::kUnknown || options.times.zone ||
         options.layout == ingest::Layout::kProtobuf ||
         !std::ranges::all_of(ingest::GivenNames(options), &std::string_view::empty);
}

// Nothing if it does not fit a line that an outlet takes.
std::optional<std::string> AsOneLine(const RawContent& content) {
  const auto* const parsed = std::get_if<Parsed>(&content);
  std::string line = parsed != nullptr ? codec::WriteNative(*parsed)
                                       : std::string(std::get<std::string_view>(content));
  if (line.size() > feed::Outlet::kLargestRecord || line.find('\n') != std::string::npos)
    return std::nullopt;
  return line;
}

Status PublishInput(const ingest::Options& options, feed::Publisher& publisher) {
  feed::FileFeed feed({feed::InputFile::Named("-")}, options);
  const bool interprets = Interprets(options);
  for (const Time start = WallTime(); !runtime::StopRequested();) {
    ASSIGN_OR_RETURN(const auto raw, feed.Poll(100ms));
    if (!raw) break;
    for (const RawRecord& each : raw->records) {
      const RawContent content = raw->ContentOf(each);
      if (auto line = interprets ? std::nullopt : AsOneLine(content)) {
        RETURN_IF_ERROR(publisher.Add(*std::move(line)));
        continue;
      }
      RawBatch one;
      Append(each.offset, content, one);
      const RecordBatch batch = DecodeForRun(std::move(one), start, options);
      for (const Record& record : batch.records) RETURN_IF_ERROR(publisher.Add(record.parsed()));
    }
    RETURN_IF_ERROR(publisher.Flush());
  }
  for (const auto& [file, cause] : feed.damage()) spdlog::warn("{}: {}", file, cause);
  return {};
}

Status PublishDemo(feed::Publisher& publisher) {
  feed::DemoPosts posts(WallTime());
  do {
    for (std::string& post : posts.Until(WallTime()))
      RETURN_IF_ERROR(publisher.Add(std::move(post)));
    RETURN_IF_ERROR(publisher.Flush());
  } while (feed::SleepUntil(Steady::now() + 200ms, runtime::StopRequested));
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

Status PublishSource(const config::Config& config, const Arguments& arguments,
                     feed::Publisher& publisher) {
  const std::string source = arguments.One("SOURCE");
  const bool is_live = source == "demo" || source == "bluesky" || source == "mastodon";
  if (is_live && arguments.Has("--speed"))
    return Error{Code::kInvalidConfig, "--speed is for recordings"};
  if (source == "demo") return PublishDemo(publisher);
  const auto given = [&arguments](std::string_view flag, std::string_view usual) {
    return arguments.Has(flag) ? arguments.One(flag) : std::string(usual);
  };
  const std::string cursor_file =
      given("--cursor-file", fmt::format("groundswell-{}.cursor", source));
  if (source == "bluesky")
    return feed::FollowBluesky({given("--jetstream", kJetstream), cursor_file}, publisher,
                               runtime::StopRequested);
  if (source == "mastodon") {
    const std::string server = arguments.One("--server");
    return feed::FollowMastodon(
        {clients::HttpClient::WithPath(
             server.find("://") == std::string::npos ? "https://" + server : server, ""),
         config.mastodon_token, arguments.Has("--local"), cursor_file},
        publisher, runtime::StopRequested);
  }
  if (source == "-" && !arguments.Has("--speed")) return PublishInput(config.input, publisher);
  ASSIGN_OR_RETURN(const double speed, ReadSpeed(arguments.One("--speed")));
  return PublishFile(config, source, speed, publisher);
}

Status Publish(const config::Config& config, const Arguments& arguments) {
  runtime::StartLogging(config.json_logs);
  const api::AccessOptions& access = config.access;
  ASSIGN_OR_RETURN(auto outlet, feed::Outlet::Open({.target = arguments.One("--to"),
                                                    .kafka = config.kafka.connection,
                                                    .token = access.publish_token.empty()
                                                                 ? access.admin_token
                                                                 : access.publish_token}));
  runtime::CatchStopSignals();
  feed::Publisher publisher(std::move(outlet), runtime::StopRequested);
  Status status = PublishSource(config, arguments, publisher);
  if (status.ok() || publisher.sent() > 0) spdlog::info("sent {} records", publisher.sent());
  return status;
}

}  // namespace

Command PublishCommand() {
  return {
      "publish",
      "Send a file, standard input or a live feed to Kafka or to a running service.",
      config::kInput | config::kFiles | config::kPublishing,
      {{"SOURCE", "",
        "A file; - for standard input; bluesky or mastodon for a live feed; demo for an invented "
        "one."},
       {"--to", "TARGET",
        "kafka://HOST:PORT[,HOST:PORT]/TOPIC, or the service's http(s):// address."},
       {"--speed", "FACTOR", "Play a recording so many times as fast as it happened. [max]"},
       {"--jetstream", "URL", fmt::format("Where Bluesky's feed is. [{}]", kJetstream)},
       {"--server", "URL", "The Mastodon server whose public timeline is followed."},
       {"--local", "", "Follow only that server's own accounts."},
       {"--cursor-file", "FILE", "Keeps the place in a live feed. [groundswell-SOURCE.cursor]"}},
      Publish};
}

}  // namespace groundswell::cli
