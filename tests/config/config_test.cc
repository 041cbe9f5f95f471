#include <gmock/gmock.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "config/load.h"
#include "config/settings.h"
#include "support/temporary_directory.h"

namespace groundswell::config {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class ConfigTest : public testing::Test {
 protected:
  Result<Config> Load(std::string_view yaml, const SettingValues& flags = {}) {
    std::ofstream(directory_.path() / "file.yaml") << yaml;
    return LoadConfig(flags, directory_.path() / "file.yaml");
  }

  testing_support::TemporaryDirectory directory_;
};

TEST_F(ConfigTest, FlagsComeBeforeVariablesAndThoseBeforeTheFile) {
  setenv("GROUNDSWELL_TOPICS", "20", 1);
  setenv("GROUNDSWELL_MODEL", "stories,bursts", 1);
  const Config config =
      Load("topics: 10\nmodel: [btm]\nslice: 2s\nmemory_budget: 1.5GiB", {{"topics", {"30"}}})
          .value();
  unsetenv("GROUNDSWELL_TOPICS");
  unsetenv("GROUNDSWELL_MODEL");
  EXPECT_EQ(config.engine.topics, 30U);
  EXPECT_THAT(config.engine.models, ElementsAre("stories", "bursts"));
  EXPECT_EQ(config.engine.slice, 2s);
  EXPECT_EQ(config.engine.memory_budget, 1536U << 20U);
  EXPECT_EQ(config.engine.allowed_delay, 5s);
}

TEST_F(ConfigTest, SecretsComeFromFilesAndVariablesAndAreNeverEchoed) {
  std::ofstream(directory_.path() / "token") << "0123456789abcdef\n";
  setenv("TEST_PASSWORD", "a,b=c", 1);
  const Config config = Load("admin_token: file:" + (directory_.path() / "token").string() +
                             "\nkafka_property: {sasl.password: 'env:TEST_PASSWORD'}")
                            .value();
  EXPECT_EQ(config.access.admin_token, "0123456789abcdef");
  EXPECT_EQ(config.kafka.connection.properties.at("sasl.password"), "a,b=c");
  EXPECT_THAT(Load("admin_token: hunter2").error().message,
              testing::AllOf(HasSubstr("admin_token"), Not(HasSubstr("hunter2"))));
  for (const char* yaml : {"{admin_token:hunter2}", "kafka_property: {sasl.password:hunter2}"}) {
    EXPECT_THAT(Load(yaml).error().message,
                testing::AllOf(HasSubstr("put a space after"), Not(HasSubstr("hunter2"))));
  }
}

TEST_F(ConfigTest, AListMayBeTypedWithCommasAlone) {
  const Config config =
      Load("model: stories, bursts\nwatches:\n- id: a\n  any: acme, acme rockets").value();
  EXPECT_THAT(config.engine.models, ElementsAre("stories", "bursts"));
  EXPECT_THAT(config.rules.watches.at(0).filter.any, ElementsAre("acme", "acme rockets"));
}

TEST_F(ConfigTest, SpacesAroundItemsDoNotCountInFlagsOrVariables) {
  setenv("GROUNDSWELL_MODEL", "stories, bursts", 1);
  const auto config = Load("---\n# Nothing.\n", {{"stop_words", {"lol", " omg"}}});
  unsetenv("GROUNDSWELL_MODEL");
  EXPECT_THAT(config.value().engine.models, ElementsAre("stories", "bursts"));
  EXPECT_THAT(config.value().rules.stop_words, ElementsAre("lol", "omg"));
}

TEST_F(ConfigTest, OriginsAreKeptAsBrowsersSendThem) {
  EXPECT_THAT(Load("cors_origins: https://Desk.example:443/, http://localhost:8080")
                  .value()
                  .access.cors_origins,
              ElementsAre("https://desk.example", "http://localhost:8080"));
}

TEST_F(ConfigTest, AMistypedVariableIsPointedOut) {
  setenv("GROUNDSWELL_ADMIN_TOKN", "x", 1);
  testing::internal::CaptureStderr();
  EXPECT_TRUE(Load("").ok());
  unsetenv("GROUNDSWELL_ADMIN_TOKN");
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              HasSubstr("no effect; did you mean GROUNDSWELL_ADMIN_TOKEN?"));
}

TEST_F(ConfigTest, AReceiverTakesEverySeverityUnlessItSaysOtherwise) {
  const auto config =
      Load("receivers: [{name: a, kind: slack}, {name: b, kind: kafka, min_severity: major}]");
  ASSERT_TRUE(config.ok()) << config.error().message;
  EXPECT_EQ(config.value().receivers.at(0).min_severity, Severity::kNormal);
  EXPECT_EQ(config.value().receivers.at(1).min_severity, Severity::kMajor);
}

TEST_F(ConfigTest, EachRefusalNamesTheKey) {
  const std::pair<const char*, const char*> cases[] = {
      {"topics: 5\ntopcis: 5", "line 2: unknown key 'topcis'; did you mean topics?"},
      {"data-dir: x", "did you mean data_dir?"},
      {"frobnicate: 5", "unknown key 'frobnicate'; `groundswell serve --help` lists"},
      {"topics: 5\n---\nslice: 2s", "line 3: a second document"},
      {"stop_words: #tag\n\nname: a", "line 1: stop_words: a value is missing"},
      {"stop_words: {a: b}", "stop_words: expected a list"},
      {"watches:\n- id: a\n  any: #tag\n  all: [x]", "line 3: any: a value is missing"},
      {"watches:\n- id: a\n  any: acme, #tag", "line 3: any: a value is missing"},
      {"mutes:\n- term: null", "line 2: term: a value is missing"},
      {"data_dir: ''", "data_dir: expected a path"},
      {"cors_origins: https://desk.example/news", "expected an origin with no path"},
      {"cors_origins: 'https://*.example'", "expected an origin with no path or wildcard"},
      {"format: xml", "expected auto, json, csv, tsv, text or protobuf, not 'xml'"},
      {"topics: 5\ntopics: 6", "topics is given twice"},
      {"topics: many", "topics: expected a whole number from 1 to 10000, not 'many'"},
      {"topics: [1, 2]", "topics: expected one value"},
      {"slice: 5", "slice: expected a duration"},
      {"slice: 1ms", "slice must be from"},
      {"memory_budget: 10MiB", "memory_budget must be at least 256MiB"},
      {"memory_budget: lots", "memory_budget: expected a size"},
      {"model: [btm, gpt]", "none named 'gpt'"},
      {"model: [btm, btm]", "btm is named twice"},
      {"listen: 8080", "listen: expected an address and a port"},
      {"start: yesterday", "start: expected earliest, latest or a time"},
      {"on_gap: ignore", "on_gap: expected stop or skip"},
      {"sensitivity: 50", "sensitivity must be from 0.1 to 10"},
      {"read_token: env:NO_SUCH_VARIABLE", "NO_SUCH_VARIABLE is not set"},
      {"watches: [{id: a, anny: [x]}]", "unknown key 'anny'; did you mean any?"},
      {"watches: [{id: a, any: [x], sensitivity: high}]", "sensitivity: this value does not fit"},
      {"watches:\n  - id: a\n    any:\n      - #tag", "put one that starts with # in quotes"},
      {"mutes: art", "mutes: expected a list"},
      {"receivers: [{name: a, kind: email}]", "a receiver needs a kind"},
      {"receivers: [{name: a, kind: slack, secret: x}]",
       "unknown key 'secret'; a slack receiver takes url,"},
      {"receivers: [{name: a, kind: slack, min_severity: high}]",
       "line 1: min_severity: expected normal or major"},
      {"topics: [", "file.yaml line 1"}};
  for (const auto& [yaml, message] : cases) {
    const auto config = Load(yaml);
    ASSERT_FALSE(config.ok()) << yaml;
    EXPECT_THAT(config.error().message, HasSubstr(message));
  }
}

TEST(ConfigurationReference, HasExactlyTheSettingsOfTheCode) {
  std::ifstream page(PROJECT_DIR "/docs/configuration.md");
  std::vector<std::string> documented;
  std::string line;
  while (std::getline(page, line) && line != "## Settings") {
  }
  while (std::getline(page, line) && !line.starts_with("## ")) {
    if (line.starts_with("| `")) documented.push_back(line);
  }
  std::vector<std::string> rows;
  for (const Setting& each : AllSettings()) {
    std::ostringstream row;
    row << "| `" << each.key << "`" << (each.list ? " (list)" : "") << " | "
        << (each.default_value.empty() ? "" : "`" + std::string(each.default_value) + "`") << " | "
        << each.help << " |";
    rows.push_back(row.str());
  }
  EXPECT_THAT(documented, testing::UnorderedElementsAreArray(rows));
}

TEST(ExampleConfiguration, Loads) {
  EXPECT_TRUE(LoadConfig({}, PROJECT_DIR "/config/groundswell.yaml").ok());
}

}  // namespace
}  // namespace groundswell::config
