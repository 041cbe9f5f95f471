#include "detect/format_1.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "codec/stored.h"
#include "detect/columns.h"
#include "proto/bursts.pb.h"

namespace groundswell::detect {
namespace {

class Converter {
 public:
  Converter(const proto::Bursts& old, const text::Vocabulary& vocabulary, proto::Detector& out)
      : old_(old), vocabulary_(vocabulary), out_(out) {}

  bool Convert() {
    out_.set_now(old_.now());
    newest_ = std::max<PostIndex>(old_.window().first(), 1) + old_.window().story_size() - 1;
    out_.mutable_window()->set_oldest(newest_ + 1);
    out_.mutable_verdicts()->set_complete_from(old_.now());
    return ConvertBaseline() && ConvertRhythm() &&
           std::ranges::all_of(old_.stories(), [this](auto& each) { return ConvertStory(each); }) &&
           ConvertVolume();
  }

 private:
  [[nodiscard]] bool IsLive(std::uint32_t term) const { return !vocabulary_.IsFree({term}); }

  bool ConvertBaseline() {
    const proto::BurstBaseline& old = old_.baseline();
    if (!SameSize(old.term(), old.count())) return false;
    for (int i = 0; i < old.term_size(); ++i) {
      if (!IsLive(old.term(i))) continue;
      const Clue clue = vocabulary_.ClueOf({old.term(i)});
      counts_[clue] += old.count(i);
      by_hash_[static_cast<std::uint32_t>(vocabulary_.HashOf({old.term(i)}).value)] = clue;
    }
    proto::Baseline& baseline = *out_.mutable_baseline();
    baseline.set_posts(old.posts());
    baseline.set_faded(old.faded());
    baseline.set_faded_at(old.faded_at());
    for (const auto& [clue, count] : counts_) {
      baseline.add_clue(clue.value);
      baseline.add_count(static_cast<float>(count));
    }
    baseline.mutable_last()->Resize(baseline.clue_size(), 0);
    baseline.mutable_marks()->Resize(baseline.clue_size(), 0);
    baseline.mutable_sums()->Resize(3 * baseline.clue_size(), 0);
    return true;
  }

  bool ConvertRhythm() {
    for (const proto::BurstRhythm::Hour& old : old_.rhythm().hours()) {
      if (!SameSize(old.key(), old.count())) return false;
      std::map<Clue, std::uint32_t> uses;
      for (int i = 0; i < old.key_size(); ++i) {
        if (const auto found = by_hash_.find(old.key(i)); found != by_hash_.end())
          uses[found->second] += old.count(i);
      }
      proto::Rhythm::Hour& hour = *out_.mutable_rhythm()->add_hours();
      hour.set_hour(old.hour());
      hour.set_posts(old.posts());
      for (const auto& [clue, count] : uses) {
        hour.add_clue(clue.value);
        hour.add_count(count);
      }
    }
    return true;
  }

  // An alert's words are those that its witnesses share most.
  bool ConvertAlert(const proto::BurstWitnesses& old, proto::Witnesses& witnesses,
                    proto::Account& account) const {
    const proto::BurstSources& sources = old.sources();
    if (!SameSize(sources.seq(), sources.key(), sources.author(), sources.time())) return false;
    for (int i = 0; i < sources.seq_size(); ++i) {
      const Source source{
          {sources.seq(i)}, {sources.key(i)}, {sources.author(i)}, FromMillis(sources.time(i))};
      SaveSource(source, *witnesses.mutable_sources());
      if (i < 3) SaveSource(source, *account.mutable_earliest());
      if (i < 12) SaveSource(source, *account.mutable_typical());
    }
    *witnesses.mutable_posts() = old.posts();
    witnesses.set_dropped(old.dropped_authors());

    std::map<Clue, CoreClue> shared;
    for (const std::uint32_t term : sources.terms()) {
      if (!IsLive(term)) continue;
      const Clue clue = vocabulary_.ClueOf({term});
      CoreClue& core = shared.try_emplace(clue, CoreClue{clue, {term}}).first->second;
      core.share = std::min(core.share + 1.F / sources.seq_size(), 1.F);
    }
    std::vector<CoreClue> all;
    for (auto& [clue, core] : shared) {
      const auto count = counts_.find(clue);
      core.usual =
          ((count == counts_.end() ? 0 : count->second) + 0.5) / (old_.baseline().posts() + 1);
      core.weight = core.share * std::log1p(core.share / core.usual);
      if (core.share * sources.seq_size() > 1.5) all.push_back(core);
    }
    std::ranges::stable_sort(all, std::greater{}, &CoreClue::weight);
    for (const CoreClue& core : all | std::views::take(Portrait::kMostCore))
      SaveCore(core, *account.add_core());
    account.set_authors(sources.seq_size());
    account.set_confidence(codec::kConfidenceInFormat1);
    return true;
  }

  bool ConvertStory(const proto::BurstStory& old) {
    proto::Stories& stories = *out_.mutable_stories();
    proto::Stories::Story& story = *stories.add_stories();
    story.set_topic(old.topic());
    story.set_started(old.onset_time());
    story.set_last_post(old.last_post());
    story.set_posts(old.posts());
    story.set_authors_when_told(old.witnesses().posts_size() + old.witnesses().dropped_authors());
    story.set_silent(old.silent());

    proto::Stories::Development& development = *stories.add_developments();
    stories.set_last_id(stories.developments_size());
    development.set_id(stories.last_id());
    development.set_story(old.topic());
    development.set_told_at(old.onset());
    development.set_told(old.told_time());
    development.set_last_post(old.last_post());
    development.set_posts(old.posts());
    development.set_usual_share(old.usual_share());
    development.mutable_account()->set_started(old.onset_time());
    development.mutable_account()->set_score(old.score());
    return ConvertAlert(old.witnesses(), *story.mutable_witnesses(),
                        *development.mutable_account());
  }

  bool ConvertVolume() {
    const proto::BurstVolume& old = old_.volume();
    proto::Volume& volume = *out_.mutable_volume();
    const auto copy = [](const proto::BurstRate& from, proto::Rate* to) {
      SaveRate({from.count(), from.span()}, *to);
    };
    volume.set_begun(old.begun());
    volume.set_now(old.now());
    copy(old.before(), volume.mutable_before());
    copy(old.afterglow(), volume.mutable_afterglow());
    copy(old.run(), volume.mutable_run());
    copy(old.peak(), volume.mutable_peak());
    copy(old.latest(), volume.mutable_latest());
    volume.set_excess(old.excess());
    volume.set_onset_time(old.onset_time());
    volume.set_onset(old.onset());
    volume.set_covered(old.covered());
    volume.set_topic(old.topic());
    volume.set_usual_rate(old.usual_rate());
    volume.set_fired_at(old.fired_at());
    volume.mutable_account()->set_score(old.score());
    return ConvertAlert(old.witnesses(), *volume.mutable_witnesses(), *volume.mutable_account());
  }

  const proto::Bursts& old_;
  const text::Vocabulary& vocabulary_;
  proto::Detector& out_;
  PostIndex newest_ = 0;
  std::map<Clue, double> counts_;
  absl::flat_hash_map<std::uint32_t, Clue> by_hash_;  // Rhythms went by bits of a term's hash.
};

}  // namespace

bool FromFormat1(std::string_view bytes, const text::Vocabulary& vocabulary, proto::Detector& out) {
  proto::Bursts old;
  out.Clear();
  return codec::Parse(bytes, old) && old.complete() && Converter(old, vocabulary, out).Convert();
}

}  // namespace groundswell::detect
