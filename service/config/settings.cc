#include "config/settings.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "ingest/framing/transcoder.h"
#include "ingest/times.h"

namespace groundswell::config {
namespace {

using Value = const std::string&;

Error Expected(std::string_view what) {
  return {Code::kInvalidConfig, fmt::format("expected {}", what)};
}

template <typename Target>
Status Set(Target& target, Value value) {
  target = value;
  return {};
}

Status Add(std::vector<std::string>& list, Value value) {
  list.push_back(value);
  return {};
}

Status SetCount(std::size_t& target, Value value, std::size_t least, std::size_t most) {
  if (absl::SimpleAtoi(value, &target) && target >= least && target <= most) return {};
  return Expected(fmt::format("a whole number from {} to {}", least, most));
}

Status SetDuration(Duration& target, Value value, Duration least = {}) {
  const auto duration = ParseDuration(value);
  if (!duration) return Expected("a duration with its unit, such as 500ms, 5s, 10m or 30d");
  if (*duration < least) return Expected(fmt::format("at least {}", FormatDuration(least)));
  target = *duration;
  return {};
}

Status SetBytes(std::size_t& target, Value value) {
  const std::size_t unit_at = std::min(value.find_first_not_of("0123456789."), value.size());
  const std::string unit = absl::AsciiStrToLower(absl::StripAsciiWhitespace(value.substr(unit_at)));
  double number = 0;
  const bool giga = unit == "gib" || unit == "gi" || unit == "gb" || unit == "g";
  const bool mega = unit == "mib" || unit == "mi" || unit == "mb" || unit == "m";
  if (!absl::SimpleAtod(value.substr(0, unit_at), &number) || !(giga || mega) || number > 1e6) {
    return Expected("a size such as 512MiB or 2GiB");
  }
  target = static_cast<std::size_t>(number * (giga ? 1024 : 1)) << 20U;
  return {};
}

Status SetName(Value value, Config& config) {
  const auto fits = [](char c) {
    return absl::ascii_isalnum(c) || c == '-' || c == '_' || c == '.';
  };
  if (value.empty() || !std::ranges::all_of(value, fits)) {
    return Expected("letters, digits, '-', '_' and '.'");
  }
  return Set(config.name, value);
}

Status SetListen(Value value, Config& config) {
  const std::size_t colon = value.rfind(':');
  std::size_t port = 0;
  if (colon == std::string::npos || colon == 0 ||
      !SetCount(port, value.substr(colon + 1), 0, 65535).ok()) {
    return Expected("an address and a port, such as 127.0.0.1:8080");
  }
  config.server.host = absl::StrReplaceAll(value.substr(0, colon), {{"[", ""}, {"]", ""}});
  config.server.port = static_cast<std::uint16_t>(port);
  return {};
}

Status SetStart(Value value, Config& config) {
  using From = feed::KafkaStart::From;
  if (value == "earliest" || value == "latest") {
    config.kafka.start = {value == "latest" ? From::kLatest : From::kEarliest};
  } else if (const auto time = ParseTime(value)) {
    config.kafka.start = {From::kTime, *time};
  } else {
    return Expected("earliest, latest or a time such as 2024-03-04T09:00:00Z");
  }
  return {};
}

Status AddKafkaProperty(Value value, Config& config) {
  const std::size_t equals = value.find('=');
  if (equals == std::string::npos) return Expected("NAME=VALUE");
  ASSIGN_OR_RETURN(config.kafka.connection.properties[value.substr(0, equals)],
                   ResolveSecret(value.substr(equals + 1)));
  return {};
}

Status SetSensitivity(Value value, Config& config) {
  return absl::SimpleAtod(value, &config.rules.sensitivity) ? Status() : Expected("a number");
}

Status SetScorer(Value value, Config& config) {
  const auto text = ResolveSecret("file:" + value);
  return text.ok() ? Set(config.engine.scorer, text.value()) : Expected("a file that can be read");
}

Status SetToken(std::string& target, Value value) {
  constexpr std::size_t kShortestToken = 16;
  if (value.size() >= kShortestToken && std::ranges::all_of(value, absl::ascii_isgraph)) {
    return Set(target, value);
  }
  return Expected("at least 16 characters and no spaces; `openssl rand -hex 24` makes one");
}

Status SetWebAddress(std::string& target, Value value) {
  if (!value.starts_with("http://") && !value.starts_with("https://")) {
    return Expected("an address that starts with http:// or https://");
  }
  return Set(target, value.substr(0, value.find_last_not_of('/') + 1));
}

// As a browser writes it in the Origin header, which is compared byte for byte.
Status AddOrigin(Value value, Config& config) {
  std::string& origin = config.access.cors_origins.emplace_back();
  RETURN_IF_ERROR(SetWebAddress(origin, absl::AsciiStrToLower(value)));
  if (std::ranges::count(origin, '/') != 2 || origin.find_first_of("*?#") != std::string::npos)
    return Expected("an origin with no path or wildcard, such as https://desk.example");
  if (origin.ends_with(origin.starts_with("https") ? ":443" : ":80"))
    origin.erase(origin.rfind(':'));
  return {};
}

template <typename T>
Status SetChoice(T& target, Value value,
                 std::initializer_list<std::pair<std::string_view, T>> choices) {
  std::string names;
  for (const auto& each : choices) {
    if (each.first == value) {
      target = each.second;
      return {};
    }
    if (!names.empty()) names += &each == std::prev(choices.end()) ? " or " : ", ";
    names += each.first;
  }
  return Expected(names);
}

Status SetFormat(Value value, Config& config) {
  using enum ingest::Layout;
  return SetChoice(config.input.layout, value,
                   {{"auto", kUnknown},
                    {"json", kJson},
                    {"csv", kTable},
                    {"tsv", kTable},
                    {"text", kText},
                    {"protobuf", kProtobuf}});
}

Status SetDateOrder(Value value, Config& config) {
  using enum ingest::DateOrder;
  return SetChoice(config.input.times.order, value,
                   {{"auto", kUnknown}, {"day-first", kDayFirst}, {"month-first", kMonthFirst}});
}

Status SetTimeZone(Value value, Config& config) {
  std::optional<absl::TimeZone>& zone = config.input.times.zone;
  zone = ingest::ReadOffset(value);
  if (zone || absl::LoadTimeZone(value, &zone.emplace())) return {};
  return Expected("a zone such as Europe/Berlin or +02:00");
}

Status SetEncoding(Value value, Config& config) {
  RETURN_IF_ERROR(ingest::Transcoder::Create(value));
  return Set(config.input.encoding, value);
}

template <std::string ingest::Options::* Member>
Status SetField(Value value, Config& config) {
  return Set(config.input.*Member, value);
}

using namespace std::chrono_literals;

// clang-format off
constexpr Setting kSettings[] = {
  {"model", kLearning, "NAME", "btm,stories,bursts", "The models to run. Only bursts raises alerts.",
   [](Value v, Config& c) { return Add(c.engine.models, v); }, /*list=*/true},
  {"topics", kLearning, "K", "100", "The number of topics, for the models that need one.",
   [](Value v, Config& c) { return SetCount(c.engine.topics, v, 1, 10'000); }},
  {"sensitivity", kLearning, "NUMBER", "1",
   "From 0.1 to 10. Higher alerts sooner and is wrong more often.", SetSensitivity},
  {"scorer", kLearning, "FILE", "", "Weights from bench/train, in place of the built-in ones.", SetScorer},
  {"stop_words", kLearning | kTerms, "WORD", "", "Words that are never terms, besides the built-in ones.",
   [](Value v, Config& c) { return Add(c.rules.stop_words, v); }, /*list=*/true},
  {"stemming", kLearning | kTerms, "LANGUAGE", "none", "Counts the forms of a word as one, by this language's rules.",
   [](Value v, Config& c) { return Set(c.engine.stemming, v); }},
  {"slice", kLearning, "DURATION", "1s", "The step of event time.",
   [](Value v, Config& c) { return SetDuration(c.engine.slice, v); }},
  {"allowed_delay", kLearning, "DURATION", "5s", "How long a slice waits for posts that are out of order.",
   [](Value v, Config& c) { return SetDuration(c.engine.allowed_delay, v); }},
  {"memory_budget", kLearning, "SIZE", "1GiB", "Bounds the process. Every cap follows from it.",
   [](Value v, Config& c) { return SetBytes(c.engine.memory_budget, v); }},
  {"threads", kLearning, "COUNT", "0", "Threads that parse and learn; 0 is one for each core, up to 8.",
   [](Value v, Config& c) { return SetCount(c.threads, v, 0, 256); }},

  {"text_field", kInput, "NAME", "", "The column, member or path (a.b) with the text, if its name is not a usual one.",
   SetField<&ingest::Options::text_field>},
  {"time_field", kInput, "NAME", "", "Likewise for the time.", SetField<&ingest::Options::time_field>},
  {"id_field", kInput, "NAME", "", "Likewise for the post's id.", SetField<&ingest::Options::id_field>},
  {"author_field", kInput, "NAME", "", "Likewise for the author.", SetField<&ingest::Options::author_field>},
  {"lang_field", kInput, "NAME", "", "Likewise for the language.", SetField<&ingest::Options::lang_field>},
  {"url_field", kInput, "NAME", "", "Likewise for the link to the post.", SetField<&ingest::Options::url_field>},
  {"repost_field", kInput, "NAME", "", "Likewise for what is true of a repost.", SetField<&ingest::Options::repost_field>},
  {"reply_to_field", kInput, "NAME", "", "Likewise for the id of the post that it answers.", SetField<&ingest::Options::reply_to_field>},
  {"repost_of_field", kInput, "NAME", "", "Likewise for the id of the post that it repeats.", SetField<&ingest::Options::repost_of_field>},
  {"date_order", kInput, "ORDER", "auto", "For dates such as 01/02/2024: day-first or month-first.", SetDateOrder},
  {"time_zone", kInput, "ZONE", "", "For times that name none, such as Europe/Berlin or +02:00; else UTC.", SetTimeZone},
  {"format", kFiles, "FORMAT", "auto", "Of files: json, csv, tsv, text or protobuf.", SetFormat},
  {"encoding", kFiles, "NAME", "", "Of files that are not UTF-8 and have no byte order mark, such as windows-1252.", SetEncoding},
  {"columns", kInput, "NAME", "", "The names of the columns, for a table with no header.",
   [](Value v, Config& c) { return Add(c.input.columns, v); }, /*list=*/true},

  {"name", kService, "NAME", "groundswell", "Names this instance to Kafka and to receivers.", SetName},
  {"data_dir", kData, "DIRECTORY", "groundswell-data", "Where the state is kept.",
   [](Value v, Config& c) { return v.empty() ? Expected("a path") : Set(c.data_dir, v); }},
  {"checkpoint_interval", kService, "DURATION", "30s", "How often the whole state is saved.",
   [](Value v, Config& c) { return SetDuration(c.checkpoint_interval, v, 100ms); }},
  {"retention", kService, "DURATION", "30d", "How long alerts and topic history are kept.",
   [](Value v, Config& c) { return SetDuration(c.retention, v, 1h); }},
  {"public_url", kService, "URL", "", "Where people reach the service, for links in alerts.",
   [](Value v, Config& c) { return SetWebAddress(c.public_url, v); }},
  {"log_format", kService | kPublishing, "FORMAT", "text", "text or json.",
   [](Value v, Config& c) { return SetChoice(c.json_logs, v, {{"text", false}, {"json", true}}); }},

  {"brokers", kKafka, "HOST:PORT", "", "Kafka's brokers. With none, posts come by POST /v1/posts.",
   [](Value v, Config& c) {
     std::string& brokers = c.kafka.connection.brokers;
     return Set(brokers, brokers.empty() ? v : brokers + "," + v);
   }, /*list=*/true},
  {"kafka_topic", kConsumer, "NAME", "", "The Kafka topic to read.",
   [](Value v, Config& c) { return Set(c.kafka.kafka_topic, v); }},
  {"kafka_property", kKafka | kPublishing, "NAME=VALUE", "", "librdkafka properties, such as those for TLS and SASL.",
   AddKafkaProperty, /*list=*/true, /*secret=*/true},
  {"kafka_token_file", kKafka | kPublishing, "FILE", "", "Logs in to Kafka by OAUTHBEARER, with the token that is kept fresh in this file.",
   [](Value v, Config& c) { return Set(c.kafka.connection.token_file, v); }},
  {"schema_registry", kConsumer, "URL", "", "Reads Avro by this Schema Registry. The address may hold USER:PASSWORD@.",
   [](Value v, Config& c) { return SetWebAddress(c.kafka.schema_registry, v); }, false, /*secret=*/true},
  {"start", kConsumer, "WHERE", "earliest", "Where a new data_dir starts reading: earliest, latest or a time.",
   SetStart},
  {"on_gap", kConsumer, "ACTION", "stop", "When unread records are gone from Kafka: stop or skip.",
   [](Value v, Config& c) { return SetChoice(c.kafka.skip_gaps, v, {{"stop", false}, {"skip", true}}); }},
  {"dead_letter_kafka_topic", kConsumer, "NAME", "", "A Kafka topic that gets a copy of each rejected record.",
   [](Value v, Config& c) { return Set(c.dead_letter_topic, v); }},

  {"mastodon_token", kPublishing, "TOKEN", "", "For publish mastodon: a user's token that may read statuses.",
   [](Value v, Config& c) { return SetToken(c.mastodon_token, v); }, false, /*secret=*/true},

  {"listen", kHttp, "HOST:PORT", "127.0.0.1:8080", "The API's address. Any but loopback needs a token.",
   SetListen},
  {"read_token", kHttp, "TOKEN", "", "Lets its bearer read.",
   [](Value v, Config& c) { return SetToken(c.access.read_token, v); }, false, /*secret=*/true},
  {"publish_token", kHttp | kPublishing, "TOKEN", "", "Lets its bearer send posts.",
   [](Value v, Config& c) { return SetToken(c.access.publish_token, v); }, false, /*secret=*/true},
  {"admin_token", kHttp | kPublishing, "TOKEN", "", "Lets its bearer do anything, such as edit watches and mutes.",
   [](Value v, Config& c) { return SetToken(c.access.admin_token, v); }, false, /*secret=*/true},
  {"cors_origins", kHttp, "ORIGIN", "", "Web pages from these origins may call the API.",
   AddOrigin, /*list=*/true},
  {"tls_certificate", kHttp, "FILE", "", "A PEM certificate chain. With it, the API speaks HTTPS.",
   [](Value v, Config& c) { return Set(c.server.tls_certificate, v); }},
  {"tls_key", kHttp, "FILE", "", "The certificate's PEM key.",
   [](Value v, Config& c) { return Set(c.server.tls_key, v); }},
};
// clang-format on

}  // namespace

std::string Setting::Flag() const {
  return "--" + absl::StrReplaceAll(std::string(key), {{"_", "-"}});
}

std::string Setting::Variable() const {
  return "GROUNDSWELL_" + absl::AsciiStrToUpper(std::string(key));
}

std::span<const Setting> AllSettings() { return kSettings; }

Result<std::string> ResolveSecret(const std::string& value) {
  if (value.starts_with("env:")) {
    const char* const found = std::getenv(value.c_str() + 4);
    if (found != nullptr) return found;
    return Error{Code::kInvalidConfig, fmt::format("the variable {} is not set", value.substr(4))};
  }
  if (!value.starts_with("file:")) return value;
  std::ostringstream content;
  if (!(content << std::ifstream(value.substr(5)).rdbuf())) {
    return Error{Code::kInvalidConfig,
                 fmt::format("{} is empty or cannot be read", value.substr(5))};
  }
  return std::string(absl::StripTrailingAsciiWhitespace(content.str()));
}

}  // namespace groundswell::config
