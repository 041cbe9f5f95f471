#pragma once
#include <gtest/gtest.h>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/slice_maker.h"
#include "topics/registry.h"

namespace groundswell::topics {

struct RigOptions {
  std::size_t topics = 20;
  std::size_t memory_bytes = 8U << 20;
  std::size_t vocabulary = 1U << 16;
};

// Drives one model as the engine does. Each post has an author of its own.
class Rig {
 public:
  explicit Rig(std::string_view model, const RigOptions& options = {});

  // Learns from the texts, `pace` apart, in slices of up to 10.
  void Feed(std::span<const std::string> texts, Duration pace = std::chrono::milliseconds{100});
  void set_backfill(bool backfill) { backfill_ = backfill; }
  void Wait(Duration gap) { now_ += gap; }

  [[nodiscard]] Result<std::unique_ptr<Model>> NewModel(const RigOptions& options);
  // Goes on with a new model, restored from `bytes`, or from the present one's checkpoint.
  Status Load(std::string_view bytes);
  void Restart() { ASSERT_TRUE(Load(model_->Save()).ok()); }

  [[nodiscard]] std::vector<Topic> Topics() const { return model_->Topics(10'000); }
  // The first listed topic that has one of the story's words in the lead.
  [[nodiscard]] std::optional<Topic> TopicOf(int story) const;
  [[nodiscard]] bool IsOfStory(TermId term, int story) const;
  [[nodiscard]] std::vector<std::string> Words(const Topic& topic, std::size_t limit) const;
  [[nodiscard]] std::vector<TopicWeight> Infer(std::string_view text) const;
  [[nodiscard]] std::size_t Count(Lineage::Kind kind) const;

  [[nodiscard]] const std::string& Text(PostSeq post) const { return texts_.at(post.value); }
  [[nodiscard]] Model& model() { return *model_; }
  [[nodiscard]] text::Vocabulary& vocabulary() { return maker_.vocabulary(); }
  [[nodiscard]] const Outcome& outcome() const { return outcome_; }  // Of all slices.
  [[nodiscard]] Time now() const { return now_; }

 private:
  const ModelFactory& factory_;
  RigOptions options_;
  testing_support::SliceMaker maker_;
  const text::Vocabulary& vocabulary_;
  TopicIds ids_;
  std::unique_ptr<Model> model_;
  Outcome outcome_;
  std::vector<std::string> texts_;
  bool backfill_ = false;
  Time now_ = FromMillis(1'700'000'000'000);
};

// The names in the registry, less those given.
std::vector<std::string> ModelsExcept(std::initializer_list<std::string_view> left_out);

inline std::string ModelName(const testing::TestParamInfo<std::string>& info) { return info.param; }

}  // namespace groundswell::topics
