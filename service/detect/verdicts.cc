#include "detect/verdicts.h"

#include <algorithm>
#include <tuple>

#include "detect/columns.h"

namespace groundswell::detect {

Explanation Verdict::ToExplanation() const {
  Explanation why{.rule = rule, .counts = counts, .topic = topic};
  if (threshold == 0) return why;
  why.scored = {score, threshold, confidence};
  for (std::size_t i = 0; i < tenths.size(); ++i) why.scored->grounds[i] = tenths[i] / 10.F;
  return why;
}

void Verdicts::Trim(std::size_t cap) {
  for (; verdicts_.size() > cap; verdicts_.pop_front())
    complete_from_ = verdicts_.front().counts.to;
}

const Verdict* Verdicts::Find(Clue clue, Time from, Time to) const {
  const auto rank = [](const Verdict& each) {
    return std::tuple(each.rule == Rule::kFired, each.topic != kNoTopic, each.score);
  };
  const Verdict* best = nullptr;
  for (const Verdict& each : verdicts_) {
    if (each.clue != clue || each.counts.to < from || each.counts.to > to) continue;
    if (best == nullptr || rank(each) >= rank(*best)) best = &each;
  }
  return best;
}

void Verdicts::Save(proto::Verdicts& saved) const {
  saved.set_complete_from(ToMillis(complete_from_));
  for (const Verdict& each : verdicts_) {
    saved.add_clue(each.clue.value);
    saved.add_rule(static_cast<std::uint32_t>(each.rule));
    saved.add_from(ToMillis(each.counts.from));
    saved.add_to(ToMillis(each.counts.to));
    saved.add_posts(each.counts.posts);
    saved.add_authors(each.counts.authors);
    saved.add_baseline_share(each.counts.baseline_share);
    saved.add_expected_authors(each.counts.expected_authors);
    saved.add_score(each.score);
    saved.add_threshold(each.threshold);
    saved.add_confidence(each.confidence);
    saved.add_topic(each.topic.value);
    saved.mutable_tenths()->append(each.tenths.begin(), each.tenths.end());
  }
}

bool Verdicts::Restore(const proto::Verdicts& saved) {
  constexpr std::size_t kGrounds = kGroundNames.size();
  if (!SameSize(saved.clue(), saved.rule(), saved.from(), saved.to(), saved.posts(),
                saved.authors(), saved.baseline_share(), saved.expected_authors(), saved.score(),
                saved.threshold(), saved.confidence(), saved.topic()) ||
      saved.tenths().size() != saved.clue_size() * kGrounds ||
      !AllBelow(saved.rule(), kRuleNames.size())) {
    return false;
  }
  complete_from_ = FromMillis(saved.complete_from());
  for (int i = 0; i < saved.clue_size(); ++i) {
    Verdict& added = verdicts_.emplace_back(
        Verdict{{saved.clue(i)},
                static_cast<Rule>(saved.rule(i)),
                {FromMillis(saved.from(i)), FromMillis(saved.to(i)), saved.posts(i),
                 saved.authors(i), saved.baseline_share(i), saved.expected_authors(i)},
                saved.score(i),
                saved.threshold(i),
                saved.confidence(i),
                {},
                {saved.topic(i)}});
    std::copy_n(&saved.tenths()[i * kGrounds], kGrounds, added.tenths.begin());
  }
  return true;
}

}  // namespace groundswell::detect
