// Drives the engine and the store as the service does, with all that the service leaves to chance
// taken from a seed, and compares the outcome with one uninterrupted run over log and journal.
#include <gtest/gtest.h>

#include <cstdlib>
#include <ranges>

#include "runtime/recovery.h"
#include "runtime/timeouts.h"
#include "runtime/workers.h"
#include "support/forgetful_disk.h"
#include "support/invented_log.h"
#include "support/temporary_directory.h"

namespace groundswell::runtime {
namespace {

using namespace std::chrono_literals;
using namespace testing_support;

// Each record with its partition, in the order in which they enter the log. There are repeats,
// late posts, a stray date, bad records, deletes and a gap, and the last partition comes late.
std::vector<std::pair<int, std::string>> MakeLog(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  InventedLog log(seed);
  log.Chatter(1500);
  for (const int number : log.Story(explosion, 25)) {
    if (seed % 2 == 0) log.lines.push_back(fmt::format(R"({{"delete":"p{}"}})", number));
  }
  log.lines.push_back(PostLine("stray", log.now + 75 * 365 * 24h, "stray"));
  log.lines.emplace_back("{not json");
  log.Chatter(300);
  log.now += 3h;
  log.Chatter(300);
  log.Story(blackout, 25);
  log.Chatter(200);

  const std::size_t partitions = 1 + random() % 4;
  std::vector<std::pair<int, std::string>> records;
  for (std::size_t i = 0; i < log.lines.size(); ++i) {
    const std::size_t existing = i < 1000 ? partitions : partitions + 1;
    records.emplace_back(random() % existing, log.lines[i]);
    if (random() % 20 == 0)
      records.emplace_back(random() % existing, log.lines[i - random() % (i + 1) % 100]);
    if (i > 200 && random() % 50 == 0)
      std::swap(records.back().second, records[records.size() - random() % 150 - 1].second);
  }
  return records;
}

// When an erasure arrives decides when its text is hidden, and nothing else.
std::vector<AlertEvent> WithoutText(std::vector<AlertEvent> events) {
  for (AlertEvent& event : events) {
    for (Example& post : event.posts) post.Blank();
    event.sources.clear();
  }
  return events;
}

class Simulation {
 public:
  explicit Simulation(std::uint64_t seed) : random_(seed), unwritten_(MakeLog(seed)) {
    std::ranges::reverse(unwritten_);
  }

  void Run() {
    Start();
    while (!unwritten_.empty() || !AllRead() || engine_->TakeProgress().pending > 0) {
      const std::uint64_t dice = random_() % 100;
      if (dice < 20) Write();
      if (dice >= 20 && dice < 70) Read();
      if (dice >= 70 && dice < 85) TimeOut();
      if (dice >= 85 && dice < 93) Commit();
      if (dice == 93) Apply(engine::ClearErased());
      if (dice == 94) EditRules();
      if (dice == 95 || dice == 96) TakeCheckpoint();
      if (dice == 97 || dice == 98) WriteCheckpoint();
      if (dice == 99 && crashes_++ < 4) Crash();
    }
    Commit();
  }

  void ExpectSameAsUninterrupted() {
    // Each snapshot that was shown is one that the uninterrupted run passes through.
    std::size_t met = 0;
    std::unique_ptr<engine::Engine> steady;
    const auto compare = [&](const auto& learn) {
      learn();
      const auto shown = shown_.find(Settled(*steady));
      if (shown == shown_.end()) return;
      ++met;
      EXPECT_EQ(TopicsOf(*steady), shown->second);
    };
    steady = engine::Engine::Create({.around_slice = compare}).value();
    Changes found = steady->Apply(engine::Resume{journal_});
    for (const auto& [id, lines] : log_)
      found.Append(steady->Apply(engine::Records{BatchOf(lines, id)}));
    EXPECT_EQ(met, shown_.size());
    const std::vector<AlertEvent>& events = found.events;
    EXPECT_FALSE(events.empty());
    EXPECT_TRUE(WithoutText(store_->alerts().After({}, 1000).value()) == WithoutText(events));
    EXPECT_TRUE(WithoutText(sent_) == WithoutText(events));
    EXPECT_TRUE(engine_->TakeProgress().counts == steady->TakeProgress().counts);
    EXPECT_TRUE(engine_->TakeSnapshot().models == steady->TakeSnapshot().models);
  }

 private:
  static std::uint64_t Settled(const engine::Engine& engine) {
    const Counts counts = engine.TakeProgress().counts;
    return counts.settled() - counts[Fate::kMalformed];
  }

  static std::string TopicsOf(const engine::Engine& engine) {
    std::string all;
    for (const ModelView& model : engine.TakeSnapshot().models) {
      for (const TopicView& topic : model.topics | std::views::take(20))
        all += fmt::format("{}:{} ", topic.id.value, topic.posts);
    }
    return all;
  }

  void Start() {
    store_ = store::Store::Open(Directory(), "a feed", 16 << 20, env_.get()).value();
    workers_ = std::make_unique<Workers>(1 + random_() % 3);
    Recovered recovered = Recover({.parallel_for = workers_->ParallelFor()}, *store_).value();
    engine_ = std::move(recovered.engine);
    uncommitted_ = std::move(recovered.changes);
    sound_ = recovered.from;
    timeouts_ = Timeouts(5s);

    if (!recovered.needs_checkpoint) return;
    TakeCheckpoint();
    WriteCheckpoint();
  }

  void Crash() {
    const std::filesystem::path before = Directory() / "store";
    ++lives_;
    disk_->CopySynced(before, Directory() / "store", random_() % 2 == 0 ? 0 : random_() % 50);
    engine_.reset();
    store_.reset();
    taken_.reset();
    Start();
  }

  void Write() {
    for (std::size_t count = random_() % 120; count > 0 && !unwritten_.empty();
         --count, unwritten_.pop_back()) {
      log_[{unwritten_.back().first}].push_back(unwritten_.back().second);
    }
  }

  void Read() {
    if (log_.empty()) return;
    for (const auto& [id, lines] : log_) {
      if (engine_->TakeProgress().Find(id) == nullptr) Apply(Seek{id});
    }
    const auto& [id, lines] = *std::next(log_.begin(), static_cast<int>(random_() % log_.size()));
    const Offset next = engine_->TakeProgress().Find(id)->position.next;
    const std::size_t count = std::min<std::size_t>(1 + random_() % 100, lines.size() - next.value);
    if (count == 0) return;
    Apply(engine::Records{BatchOf(std::span(lines).subspan(next.value, count), id, next)});
    timeouts_.Saw(engine_->TakeProgress().latest_joined, now_);
  }

  void TimeOut() {
    now_ += random_() % 4 * 1s;
    feed::FeedState state;
    for (const auto& [id, lines] : log_)
      state.partitions[id] = {.next = {std::ssize(lines)}, .at_end = true};
    for (const Watermark& watermark : timeouts_.Due(engine_->TakeProgress(), state, now_))
      Apply(watermark);
  }

  void EditRules() {
    const std::string id = std::to_string(random_() % 2);
    const std::vector<RuleEdit> edits = {
        UpsertWatch{{.id = id, .filter = {.any = {"harbour", "blackout", "babobix"}}}},
        UpsertWatch{{.id = id, .filter = {.any = {"explosion"}}}},
        DeleteWatch{id},
        UpsertMute{{.id = id, .term = "smoke"}},
        DeleteMute{id},
        ReplaceRules{{.sensitivity = 1.5}}};
    for (auto count = 1 + random_() % 3; count > 0; --count) Apply(edits[random_() % edits.size()]);
  }

  void Apply(const engine::Input& input) { uncommitted_.Append(engine_->Apply(input)); }

  void Commit() {
    Changes changes = std::exchange(uncommitted_, {});
    ASSERT_TRUE(store_->Commit(changes, kStart).ok());
    journal_.insert(journal_.end(), changes.journal.begin(), changes.journal.end());
    sent_.insert(sent_.end(), changes.events.begin(), changes.events.end());
    if (Settled(*engine_) == 0) return;
    const std::string topics = TopicsOf(*engine_);
    EXPECT_EQ(shown_.try_emplace(Settled(*engine_), topics).first->second, topics);
  }

  void TakeCheckpoint() {
    if (taken_) return;
    Commit();
    taken_.emplace(store_->NextGeneration().value(), engine_->Freeze());
  }

  void WriteCheckpoint() {
    if (!taken_) return;
    ASSERT_TRUE(store_->checkpoints()
                    .Write(taken_->first, std::move(taken_->second).Serialise(), {}, sound_)
                    .ok());
    sound_ = std::exchange(taken_, std::nullopt)->first;
  }

  [[nodiscard]] bool AllRead() const {
    const engine::Progress progress = engine_->TakeProgress();
    return std::ranges::all_of(log_, [&progress](const auto& each) {
      const auto* const read = progress.Find(each.first);
      return read != nullptr && read->position.next.value == std::ssize(each.second);
    });
  }

  [[nodiscard]] std::filesystem::path Directory() const {
    return root_.path() / std::to_string(lives_);
  }

  std::mt19937_64 random_;
  std::vector<std::pair<int, std::string>> unwritten_;
  std::map<PartitionId, Lines> log_;
  feed::SteadyTime now_;
  int crashes_ = 0;
  int lives_ = 0;

  // What the world has seen.
  std::vector<JournalEntry> journal_;
  std::vector<AlertEvent> sent_;
  std::map<std::uint64_t, std::string> shown_;

  TemporaryDirectory root_;
  std::shared_ptr<ForgetfulDisk> disk_ = std::make_shared<ForgetfulDisk>();
  std::unique_ptr<rocksdb::Env> env_ = rocksdb::NewCompositeEnv(disk_);
  std::unique_ptr<store::Store> store_;
  std::unique_ptr<Workers> workers_;
  std::unique_ptr<engine::Engine> engine_;
  Changes uncommitted_;
  Timeouts timeouts_{5s};
  std::optional<store::Generation> sound_;
  std::optional<std::pair<store::Generation, engine::FrozenState>> taken_;
};

TEST(Simulation, CrashesAndInterleavingsChangeNothing) {
  const char* const asked = std::getenv("GROUNDSWELL_TEST_SEEDS");
  const std::uint64_t seeds = asked == nullptr ? 20 : std::stoull(asked);
  for (std::uint64_t seed = 1; seed <= seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Simulation simulation(seed);
    simulation.Run();
    simulation.ExpectSameAsUninterrupted();
  }
}

}  // namespace
}  // namespace groundswell::runtime
