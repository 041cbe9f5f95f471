// The `evaluate` command: runs each model alone over the user's files, and scores it.
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <limits>

#include "cli/command.h"
#include "cli/file_run.h"
#include "cli/report.h"
#include "codec/json.h"
#include "config/settings.h"
#include "core/hash.h"
#include "engine/catalogue.h"
#include "eval/scores.h"
#include "runtime/signals.h"

namespace groundswell::cli {
namespace {

namespace json = boost::json;

struct Row {
  std::string model;
  std::optional<std::size_t> asked;  // The topic count, for a model that takes one.
  std::size_t topics = 0;
  double posts_per_cpu_second = 0;
  eval::CoherenceScores coherence;
  std::optional<eval::AgreementScores> agreement;
  std::string counts;  // What became of the records, which is the same in every row.
};

Error CannotWrite() { return {Code::kUnavailable, "cannot write a temporary file; set TMPDIR"}; }

// Notes each post's label and topic, and keeps its terms in a file: coherence needs a second pass,
// once the topics are known.
class Recorder : public RunObserver {
 public:
  explicit Recorder(std::filesystem::path path) : path_(std::move(path)) {}

  Status Begin() override {
    agreement = {};
    file_ = std::fstream(path_, std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
    return {};
  }

  Status Observe(Changes changes) override {
    for (std::size_t i = 0; i < changes.assignments.size(); ++i) {
      const auto [id, label, topic, terms] = changes.assignments[i];
      if (!label.empty()) agreement.Add(Hash(label), topic);
      const std::uint64_t count = terms.size();
      file_.write(reinterpret_cast<const char*>(&count), sizeof count);
      file_.write(reinterpret_cast<const char*>(terms.data()), count * sizeof(TermHash));
    }
    return file_ ? Status() : CannotWrite();
  }

  Status Replay(eval::Coherence& coherence) {
    if (!file_.flush() || !file_.seekg(0)) return CannotWrite();
    for (std::uint64_t count = 0; file_.read(reinterpret_cast<char*>(&count), sizeof count);) {
      words_.resize(count);
      file_.read(reinterpret_cast<char*>(words_.data()), std::ssize(words_) * sizeof(TermHash));
      coherence.AddPost(words_);
    }
    return {};
  }

  eval::Agreement agreement;

 private:
  std::filesystem::path path_;
  std::fstream file_;
  std::vector<TermHash> words_;
};

engine::EngineOptions OptionsOf(const Row& row, engine::EngineOptions options) {
  options.models = {row.model};
  options.topics = row.asked.value_or(options.topics);
  options.history = false;
  options.assignments = true;
  return options;
}

Status Measure(config::Config config, const std::vector<feed::InputFile>& files, Row& row) {
  config.engine = OptionsOf(row, config.engine);
  Scratch scratch;
  ASSIGN_OR_RETURN(const auto path, scratch.NewPath());
  Recorder recorder(path);
  runtime::Workers workers(config.threads);
  const std::clock_t start = std::clock();
  ASSIGN_OR_RETURN(const FileRun run, RunFiles(config, files, workers, scratch, recorder));
  const double seconds = static_cast<double>(std::clock() - start + 1) / CLOCKS_PER_SEC;

  const Counts counts = run.engine->TakeProgress().counts;
  ASSIGN_OR_RETURN(const auto topics, engine::AnswerTo<engine::TopTerms>(
                                          run.engine->Query(engine::TopTerms{row.model})));
  eval::Coherence coherence(topics);
  RETURN_IF_ERROR(recorder.Replay(coherence));
  row.topics = topics.size();
  row.posts_per_cpu_second = static_cast<double>(counts[Fate::kAccepted]) / seconds;
  row.coherence = coherence.Scores();
  row.counts = ReportCounts(counts, run.rejections);
  if (!recorder.agreement.empty()) row.agreement = recorder.agreement.Scores();
  return {};
}

Result<std::vector<Row>> PlanRows(const config::Config& config, const Arguments& arguments) {
  std::vector<std::size_t> counts;
  for (const std::string& given : arguments.All("--topics")) {
    for (const auto each : absl::StrSplit(given, ',')) {
      if (!absl::SimpleAtoi(each, &counts.emplace_back()) || counts.back() == 0) {
        return Error{Code::kInvalidConfig,
                     fmt::format("--topics: expected whole numbers, not '{}'", given)};
      }
    }
  }
  if (counts.empty()) counts = {config.engine.topics};
  std::vector<std::string> names = config.engine.models;
  if (!arguments.Has("--model")) {
    names.clear();
    for (const engine::ModelInfo& model : engine::AllModels()) {
      // The topics of the others are only what is bursting at the end.
      if (model.kind == ModelKind::kThemes) names.emplace_back(model.name);
    }
  }
  std::vector<Row> rows;
  for (const std::string& name : names) {
    if (!engine::FindModel(name)->takes_topic_count) {
      rows.push_back({name});
      continue;
    }
    for (const std::size_t count : counts) {
      rows.push_back({name, count});
      // A count that does not fit would otherwise fail only after all the runs before it.
      RETURN_IF_ERROR(engine::Engine::Create(OptionsOf(rows.back(), config.engine)));
    }
  }
  return rows;
}

json::object ToJson(const Row& row) {
  using codec::Rounded;
  json::object out{{"model", row.model},
                   {"topics_asked", row.asked ? json::value(*row.asked) : json::value()},
                   {"topics", row.topics},
                   {"npmi", Rounded(row.coherence.npmi)},
                   {"umass", Rounded(row.coherence.umass)},
                   {"diversity", Rounded(row.coherence.diversity)},
                   {"posts_per_cpu_second", std::llround(row.posts_per_cpu_second)}};
  if (const auto& scores = row.agreement) {
    out.insert({{"nmi", Rounded(scores->nmi)},
                {"ari", Rounded(scores->ari)},
                {"purity", Rounded(scores->purity)},
                {"accuracy", Rounded(scores->accuracy)}});
  }
  return out;
}

void PrintRow(const Row& row, bool is_first) {
  if (is_first) {
    fmt::print("model    asked  topics    NPMI   UMass  diversity  posts/CPU s{}\n",
               row.agreement ? "    NMI    ARI  purity  accuracy" : "");
  }
  fmt::print("{:8} {:>5} {:7} {:7.3f} {:7.2f} {:10.3f} {:12.0f}", row.model,
             row.asked ? std::to_string(*row.asked) : "-", row.topics, row.coherence.npmi,
             row.coherence.umass, row.coherence.diversity, row.posts_per_cpu_second);
  if (const auto& scores = row.agreement) {
    fmt::print(" {:6.3f} {:6.3f} {:7.3f} {:9.3f}", scores->nmi, scores->ari, scores->purity,
               scores->accuracy);
  }
  fmt::print("\n");
  std::fflush(stdout);
}

std::string Advice(std::span<const Row> rows) {
  if (!rows.front().agreement) {
    return "No post has a label. If a field holds one, name it with --label-field: NMI is a surer "
           "guide than coherence.";
  }
  const std::size_t labels = rows.front().agreement->labels;
  if (labels == 1) return "Every post has the same label, so the last four columns say nothing.";
  const Row& best =
      *std::ranges::max_element(rows, {}, [](const Row& row) { return row.agreement->nmi; });
  return fmt::format("The best by NMI is {}{}. The posts have {} labels{}.", best.model,
                     best.asked ? fmt::format(" with {} topics", *best.asked) : "", labels,
                     std::ranges::count(rows, labels, &Row::asked) > 0
                         ? ""
                         : fmt::format(", so also try --topics {}", labels));
}

Status Evaluate(config::Config config, const Arguments& arguments) {
  const std::string label_field = arguments.One("--label-field");
  config.input.label_field = label_field.empty() ? "label" : label_field;
  ASSIGN_OR_RETURN(std::vector<Row> rows, PlanRows(config, arguments));
  runtime::CatchStopSignals();
  Scratch scratch;
  ASSIGN_OR_RETURN(const auto files, scratch.Rereadable(arguments.All("FILE")));
  json::array results;
  for (Row& row : rows) {
    RETURN_IF_ERROR(Measure(config, files, row));
    if (!label_field.empty() && !row.agreement) {
      return Error{Code::kInvalidConfig,
                   fmt::format("--label-field: no post has a value under '{}'", label_field)};
    }
    if (!arguments.Has("--json")) PrintRow(row, results.empty());
    results.push_back(ToJson(row));
  }
  fmt::print("{}\n", arguments.Has("--json") ? codec::Serialise(json::object{{"results", results}})
                                             : "\n" + Advice(rows));
  std::fflush(stdout);
  fmt::print(stderr, "{}", rows.back().counts);
  return {};
}

}  // namespace

Command EvaluateCommand() {
  return {
      "evaluate",
      "Compare models and topic counts on your own files. With no --model, all topic models run.",
      config::kLearning | config::kInput | config::kFiles,
      {{"FILE", "", "Files of posts; - is standard input.", /*many=*/true},
       {"--topics", "K,K...", "The topic counts to try. [100]", /*many=*/true},
       {"--label-field", "NAME",
        "The field with each post's true topic, for NMI and the like. [label]"},
       {"--json", "", "Print JSON in place of a table."}},
      Evaluate};
}

}  // namespace groundswell::cli
