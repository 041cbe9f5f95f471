#include "engine/views.h"

#include <algorithm>

#include "codec/headline.h"

namespace groundswell::engine {
namespace {

std::vector<TopicView> ViewTopics(const Learner& learner, const TopicSource& source,
                                  std::string_view name, std::size_t limit) {
  std::vector<TopicView> views;
  for (const Topic& topic : source.Topics(limit)) {
    TopicView view = learner.describer().Describe(topic, name);
    if (!view.terms.empty()) views.push_back(std::move(view));
  }
  return views;
}

// Each with the alert that it has raised.
std::vector<TopicView> ViewStories(const Learner& learner, const detect::Detector& detector,
                                   std::size_t limit) {
  std::vector<TopicView> views = ViewTopics(learner, detector, detect::kName, limit);
  for (const Burst& burst : detector.Active()) {
    const auto view = std::ranges::find(views, burst.topic, &TopicView::id);
    const AlertEvent* const alert = learner.alerter().book().FindOpen(burst.topic);
    if (view == views.end() || alert == nullptr) continue;
    view->burst = {.alert = alert->id, .watch = alert->watch, .evidence = burst.evidence};
    codec::AddHeadline(*view);
  }
  return views;
}

// The stories that are bursting inside watches, strongest first.
std::vector<TopicView> ViewWatches(const Learner& learner) {
  constexpr std::size_t kMostPerWatch = 20;
  std::vector<TopicView> all;
  for (const auto& [id, entry] : learner.alerter().watches().entries()) {
    if (!entry.detector->HasActive()) continue;
    for (TopicView& view : ViewStories(learner, *entry.detector, kMostPerWatch)) {
      if (view.burst) all.push_back(std::move(view));
    }
  }
  std::ranges::stable_sort(all, std::greater{},
                           [](const TopicView& view) { return view.burst->evidence.score; });
  return all;
}

std::vector<TableView> ViewTables(const Learner& learner) {
  const auto table = [](const char* name, const auto& each) {
    return TableView{"engine", name, each.size(), each.capacity()};
  };
  const PostTexts& texts = learner.texts();
  std::vector<TableView> tables = {table("vocabulary", learner.vocabulary()),
                                   table("recent_ids", learner.admission().recent_ids()),
                                   table("searched_posts", learner.recent_posts()),
                                   table("erasures", texts.erased().posts()),
                                   table("takedowns", texts.erased().authors()),
                                   {"engine", "cited_posts", texts.cited(), texts.cited_cap()}};
  for (const ModelSet::Listed& model : learner.models().listed()) {
    for (const auto& [name, size, cap] : model.source.Gauges())
      tables.push_back({std::string(model.info.name), std::string(name), size, cap});
  }
  return tables;
}

}  // namespace

std::vector<ModelView> ViewModels(const Learner& learner, std::size_t limit) {
  std::vector<ModelView> views;
  for (const ModelSet::Listed& model : learner.models().listed()) {
    const ModelInfo& info = model.info;
    views.push_back({std::string(info.name),
                     info.kind == ModelKind::kDetector
                         ? ViewStories(learner, *learner.models().detector(), limit)
                         : ViewTopics(learner, model.source, info.name, limit),
                     info.kind});
  }
  return views;
}

Snapshot ViewAll(const Learner& learner, std::size_t limit) {
  const detect::Detector* const detector = learner.models().detector();
  Snapshot snapshot{.time = learner.time(),
                    .models = ViewModels(learner, limit),
                    .watched = ViewWatches(learner),
                    .counts = learner.counts(),
                    .alerts_open = learner.alerter().book().open(),
                    .warm_up = detector == nullptr ? 1 : detector->WarmUp(),
                    .tables = ViewTables(learner)};
  for (const auto& [id, entry] : learner.alerter().watches().entries())
    snapshot.watch_matches.emplace_hint(snapshot.watch_matches.end(), id, entry.matches);
  return snapshot;
}

}  // namespace groundswell::engine
