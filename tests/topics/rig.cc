#include "topics/rig.h"

#include <algorithm>

#include "topics/feed.h"

namespace groundswell::topics {

Rig::Rig(std::string_view model, const RigOptions& options)
    : factory_(*FindModel(model)),
      options_(options),
      maker_(options.vocabulary),
      vocabulary_(maker_.vocabulary()),
      ids_{.lane = factory_.lane},
      model_(NewModel(options).value()) {}

Result<std::unique_ptr<Model>> Rig::NewModel(const RigOptions& options) {
  return factory_.create({options.topics, options.memory_bytes}, {vocabulary_, ids_});
}

void Rig::Feed(std::span<const std::string> texts, Duration pace) {
  while (!texts.empty()) {
    std::vector<testing_support::TextPost> posts;
    for (const std::string& text : texts.first(std::min<std::size_t>(texts.size(), 10))) {
      const std::string number = std::to_string(texts_.size());
      posts.push_back({.id = number,
                       .time = now_ += pace,
                       .author = number,
                       .text = text,
                       .backfill = backfill_});
      texts_.push_back(text);
    }
    texts = texts.subspan(posts.size());
    const Slice slice = maker_.Make(posts);
    if (!maker_.evicted().empty()) model_->ForgetTerms(maker_.evicted(), outcome_);
    model_->Learn(slice, outcome_);
  }
}

Status Rig::Load(std::string_view bytes) {
  auto restored = NewModel(options_).value();
  RETURN_IF_ERROR(restored->Restore(bytes));
  model_ = std::move(restored);
  return {};
}

bool Rig::IsOfStory(TermId term, int story) const {
  for (int index = 0; index < 50; ++index) {
    if (vocabulary_.Spelling(term) == Writer::StoryWord(story, index)) return true;
  }
  return false;
}

std::optional<Topic> Rig::TopicOf(int story) const {
  for (const Topic& topic : Topics()) {
    if (IsOfStory(topic.terms.at(0).term, story)) return topic;
  }
  return std::nullopt;
}

std::vector<std::string> Rig::Words(const Topic& topic, std::size_t limit) const {
  std::vector<std::string> words;
  for (const WeightedTerm& term : topic.terms) {
    if (words.size() < limit) words.emplace_back(vocabulary_.Spelling(term.term));
  }
  return words;
}

std::vector<TopicWeight> Rig::Infer(std::string_view text) const {
  std::vector<TermId> terms;
  for (const Token& token : text::Tokenize(text)) {
    const std::optional<TermId> term = vocabulary_.Find(token.hash);
    if (term && std::ranges::count(terms, *term) == 0) terms.push_back(*term);
  }
  return model_->Infer(terms);
}

std::size_t Rig::Count(Lineage::Kind kind) const {
  return std::ranges::count(outcome_.lineage, kind, &Lineage::kind);
}

std::vector<std::string> ModelsExcept(std::initializer_list<std::string_view> left_out) {
  std::vector<std::string> names;
  for (const ModelFactory& factory : RegisteredModels()) {
    if (std::ranges::count(left_out, factory.name) == 0) names.emplace_back(factory.name);
  }
  return names;
}

}  // namespace groundswell::topics
