#pragma once
#include <functional>
#include <memory>
#include <vector>

#include "api/published.h"
#include "codec/log_chunk.h"
#include "core/result.h"
#include "core/service_state.h"
#include "engine/question.h"
#include "ingest/options.h"
#include "store/archive.h"

namespace groundswell::api {

// What the routes need of the service. All that it gives them is redacted. Any thread may call it.
class Backend {
 public:
  // Looks at the rules, and says which edit to make or why there is none.
  using Editor = std::function<Result<RuleEdit>(const engine::RuleSet&)>;

  virtual ~Backend() = default;

  // These never wait for the engine.
  [[nodiscard]] virtual std::shared_ptr<const Published> Current() const = 0;
  [[nodiscard]] virtual std::shared_ptr<const ServiceState> State() const = 0;
  [[nodiscard]] virtual const store::Archive& Archive() const = 0;
  [[nodiscard]] virtual const ingest::Options& Input() const = 0;

  // Waits for the engine's thread, which answers between two batches.
  virtual Result<engine::Answer> Ask(const engine::Question& question) = 0;

  // Returns once the edit is checked, durable and published. No other comes between.
  virtual Status EditRules(const Editor& editor) = 0;

  // Returns once the records are durable. Fails with kConflict if the feed is not the embedded log.
  virtual Status Append(std::vector<codec::LogChunk> chunks) = 0;
};

}  // namespace groundswell::api
