#pragma once
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "config/config.h"
#include "core/result.h"

namespace groundswell::config {

// The commands that take a setting as a flag. The file and the variables may hold any.
enum Scope : std::uint16_t {
  kLearning = 1,     // All that run the engine.
  kInput = 2,        // All that read records.
  kHttp = 4,         // All that can serve the API.
  kService = 8,      // `serve` and `demo`.
  kData = 16,        // All that use a data directory.
  kKafka = 32,       // All that reach Kafka.
  kConsumer = 64,    // `serve`.
  kAllScopes = 127,  // All that bear on `serve`.
  kFiles = 512,      // All that read files.
  // These pick a few of the settings above.
  kTerms = 128,       // `inspect`.
  kPublishing = 256,  // `publish`.
};

// One setting: the key `data_dir`, the flag --data-dir and the variable GROUNDSWELL_DATA_DIR.
struct Setting {
  std::string_view key;
  unsigned scope;
  std::string_view value_name;
  std::string_view default_value;  // Empty for none. For a list, with commas between.
  std::string_view help;
  // Takes one value, or one item of a list. The error says what was expected, without the value.
  Status (*apply)(const std::string& value, Config& config);
  bool list = false;
  bool secret = false;  // It is never printed, and may be given as env:NAME or file:PATH.

  [[nodiscard]] std::string Flag() const;
  [[nodiscard]] std::string Variable() const;
};

std::span<const Setting> AllSettings();

// The value itself, or what "env:NAME" or "file:PATH" refers to, less the white space at a file's
// end.
Result<std::string> ResolveSecret(const std::string& value);

}  // namespace groundswell::config
