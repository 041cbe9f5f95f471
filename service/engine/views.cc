#include "engine/views.h"

#include <algorithm>

#include "engine/describer.h"

namespace groundswell::engine {
namespace {

std::vector<TopicView> ViewTopics(const Learner& learner, const models::Model& model,
                                  std::string_view name, std::size_t limit) {
  const Describer describer(learner.models().vocabulary(), learner.texts());
  std::vector<TopicView> views;
  for (const Topic& topic : model.Topics(limit)) {
    TopicView view = describer.Describe(topic, name);
    if (!view.terms.empty()) views.push_back(std::move(view));
  }
  return views;
}

// Gives each view the alert that it has raised.
void AddBursts(const Learner& learner, const models::BurstModel& model,
               std::vector<TopicView>& views) {
  for (const Burst& burst : model.Active()) {
    const auto view = std::ranges::find(views, burst.topic, &TopicView::id);
    const AlertEvent* const alert = learner.alerts().FindOpen(burst.topic);
    if (view == views.end() || alert == nullptr) continue;
    view->burst = {.alert = alert->id, .watch = alert->watch, .evidence = burst.evidence};
  }
}

}  // namespace

std::vector<ModelView> ViewModels(const Learner& learner, std::size_t limit) {
  std::vector<ModelView> views;
  for (const ModelSet::Entry& entry : learner.models().entries()) {
    views.push_back(
        {std::string(entry.name), ViewTopics(learner, *entry.model, entry.name, limit)});
    if (entry.model.get() == learner.models().bursts()) {
      AddBursts(learner, *learner.models().bursts(), views.back().topics);
    }
  }
  return views;
}

std::vector<TopicView> ViewWatches(const Learner& learner) {
  constexpr std::size_t kMostPerWatch = 20;
  std::vector<TopicView> all;
  for (const WatchSet::Entry& entry : learner.watches().entries()) {
    if (!entry.model->HasActive()) continue;
    std::vector<TopicView> views = ViewTopics(learner, *entry.model, "bursts", kMostPerWatch);
    AddBursts(learner, *entry.model, views);
    for (TopicView& view : views) {
      if (view.burst) all.push_back(std::move(view));
    }
  }
  std::ranges::stable_sort(all, std::greater{},
                           [](const TopicView& view) { return view.burst->evidence.score; });
  return all;
}

std::vector<TableView> ViewTables(const Learner& learner) {
  const text::Vocabulary& vocabulary = learner.models().vocabulary();
  const PostTexts& texts = learner.texts();
  std::vector<TableView> tables = {
      {"engine", "vocabulary", vocabulary.size(), vocabulary.capacity()},
      {"engine", "recent_ids", learner.recent_ids().size(), learner.recent_ids().capacity()},
      {"engine", "searched_posts", learner.recent_posts().size(),
       learner.recent_posts().capacity()},
      {"engine", "erasures", texts.erased().size(), texts.erased().capacity()},
      {"engine", "cited_posts", texts.cited(), texts.cited_cap()}};
  for (const ModelSet::Entry& entry : learner.models().entries()) {
    for (const models::Gauge& gauge : entry.model->Gauges()) {
      tables.push_back({std::string(entry.name), std::string(gauge.name), gauge.size, gauge.cap});
    }
  }
  return tables;
}

}  // namespace groundswell::engine
