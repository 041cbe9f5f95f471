#include "detect/bursts/verdicts.h"

#include <array>
#include <string_view>

#include "detect/bursts/columns.h"

namespace groundswell::detect::bursts {
namespace {

struct Wording {
  std::string_view rule;
  std::string_view reason;
};

// In the order of Rule.
constexpr auto kWordings = std::to_array<Wording>({
    {"fired", "It rose far above its baseline, and raised an alert."},
    {"part_of_story", "Its posts count towards a story that has an alert already."},
    {"near_story",
     "It rose, but its posts share words with a story that has an alert. It is held back until it "
     "proves to be a story of its own."},
    {"part_of_volume", "It rose with the watch's volume, which has an alert already."},
    {"usual_rhythm", "It rose no more than it usually does at this time of the day or week."},
    {"too_many_stories",
     "It would have raised an alert, but as many stories are active as the memory budget allows."},
    {"below_threshold", "It rose above its baseline, but not by enough to rule out chance."},
    {"copies", "It rose, but most of its posts copy each other, and copies count for little."},
    {"too_few_authors", "Fewer than three authors used it."},
    {"warming_up", "It rose, but too few posts have been seen to tell that this is unusual."},
    {"usual_rate", "It was used about as often as its baseline predicts."},
    {"not_seen", "No recent post holds it as a term. Stop words and muted words never count."},
    {"not_suspected",
     "It did not rise fast enough to be examined at that time. Old counts are not kept."},
    {"fired",
     "It is a word of an alert on a story that rose far above its baseline. The counts are the "
     "story's, as of that alert."},
    {"fired",
     "It is a word of an escalation: a story sped up or took up new words. The counts are the "
     "whole story's, as of that escalation."},
    {"fired",
     "It is a word of an alert on the watch's volume, which rose far above its usual rate. The "
     "counts are of all the watch's posts, as of that alert."},
});
static_assert(kWordings.size() == static_cast<std::size_t>(Rule::kWordOfVolume) + 1);

bool IsFired(Rule rule) { return kWordings[static_cast<std::size_t>(rule)].rule == "fired"; }

}  // namespace

Explanation Ruled(Rule rule, Explanation counts) {
  const Wording& wording = kWordings[static_cast<std::size_t>(rule)];
  counts.rule = wording.rule;
  counts.reason = wording.reason;
  return counts;
}

void Verdicts::Add(TermHash term, Rule rule, const Explanation& counts) {
  verdicts_.push_back({term, rule, counts});
  while (verdicts_.size() > cap_) {
    complete_from_ = verdicts_.front().counts.to;
    verdicts_.pop_front();
  }
}

std::optional<Explanation> Verdicts::Find(TermHash term, Time from, Time to) const {
  const Verdict* best = nullptr;
  for (const Verdict& verdict : verdicts_) {
    if (verdict.term != term || verdict.counts.to < from || verdict.counts.to > to) continue;
    if (best == nullptr || !IsFired(best->rule) || IsFired(verdict.rule)) {
      best = &verdict;
    }
  }
  if (best == nullptr) return std::nullopt;
  return Ruled(best->rule, best->counts);
}

void Verdicts::Save(proto::BurstVerdicts& saved) const {
  saved.set_complete_from(ToMillis(complete_from_));
  for (const auto& [term, rule, counts] : verdicts_) {
    saved.add_term(term.value);
    saved.add_rule(static_cast<std::uint32_t>(rule));
    saved.add_from(ToMillis(counts.from));
    saved.add_to(ToMillis(counts.to));
    saved.add_posts(counts.posts);
    saved.add_authors(counts.authors);
    saved.add_baseline_share(counts.baseline_share);
    saved.add_expected_authors(counts.expected_authors);
    saved.add_score(counts.score);
    saved.add_threshold(counts.threshold);
    saved.add_topic(counts.topic.value);
  }
}

bool Verdicts::Restore(const proto::BurstVerdicts& saved) {
  if (!SameSize(saved.term(), saved.rule(), saved.from(), saved.to(), saved.posts(),
                saved.authors(), saved.baseline_share(), saved.expected_authors(), saved.score(),
                saved.threshold(), saved.topic())) {
    return false;
  }
  complete_from_ = FromMillis(saved.complete_from());
  for (int i = 0; i < saved.term_size(); ++i) {
    if (saved.rule(i) >= kWordings.size()) return false;
    Add({saved.term(i)}, static_cast<Rule>(saved.rule(i)),
        {.from = FromMillis(saved.from(i)),
         .to = FromMillis(saved.to(i)),
         .posts = saved.posts(i),
         .authors = saved.authors(i),
         .baseline_share = saved.baseline_share(i),
         .expected_authors = saved.expected_authors(i),
         .score = saved.score(i),
         .threshold = saved.threshold(i),
         .topic = {saved.topic(i)}});
  }
  return true;
}

}  // namespace groundswell::detect::bursts
