#include "detect/features.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

#include "text/characters.h"

namespace groundswell::detect {
namespace {

// Counts and ratios are given as logs, which also keeps the stored thresholds short.
float Log(double value) { return static_cast<float>(std::log(std::max(value, 1e-9))); }

bool IsName(TermId term, const text::Vocabulary& vocabulary) {
  if (term == Use::kNoTerm) return false;
  const std::string_view spelling = vocabulary.Spelling(term);
  return u_isupper(text::CharacterAt(spelling, spelling.starts_with('#') ? 1 : 0).code) != 0;
}

class Measurer {
 public:
  Measurer(const Cluster& cluster, const Portrait& portrait, const Scene& scene)
      : cluster_(cluster),
        portrait_(portrait),
        scene_(scene),
        window_(scene.window),
        authors_(static_cast<float>(cluster.members.size())),
        span_(static_cast<double>(scene.window.newest() - cluster.members.back() + 1)) {}

  void MeasureRise(Features& out) const {
    const Cluster::Rise& rise = cluster_.rise;
    const double usual = scene_.habits.UsualSurprise();
    const auto times = [&rise](Rate before) {
      return Log(rise.recent.Mean() * (before.span + 1) / (before.count + 0.5));
    };
    out.by_likeness = cluster_.by_likeness ? 1 : 0;
    out.surprise = rise.surprise;
    out.fresh_surprise = rise.fresh_surprise;
    out.relative_surprise = rise.surprise / usual;
    out.relative_fresh_surprise = rise.fresh_surprise / usual;
    out.surprise_per_author = rise.surprise / authors_;
    out.times_usual = times(rise.usual);
    out.times_just_before = times(rise.just_before);
    out.usual_uses = Log(rise.usual.count + 0.5);
    out.span = Log(span_);
    out.lull = Log((rise.lull + 1) / span_);
    out.last_gap = Log((window_.newest() - cluster_.members[2] + 1) / span_ * authors_);
    out.run = scene_.baseline.Run(cluster_.lead);
    out.share = Log(rise.recent.Mean());
    // The whole run, of which a cluster holds only the latest authors.
    const double whole = std::max(out.run / static_cast<double>(cluster_.posts), 1.0);
    const double before = rise.usual.count - (whole - 1) * static_cast<double>(cluster_.posts);
    out.run_surprise = Surprise({rise.recent.count * whole, rise.recent.span * whole},
                                {std::max(before, 0.0), rise.usual.span}, 1);
    out.heat = scene_.baseline.Heat(cluster_.lead);
  }

  void MeasureCore(Features& out) const {
    out.rarest = 12;
    out.lead_kind = cluster_.lead.is_link() ? 5 : 4;
    out.lead_is_name = cluster_.lead.is_name() ? 1 : 0;
    float place = 0;
    for (const CoreClue& core : portrait_.core) {
      const bool is_name = IsName(core.term, scene_.vocabulary);
      const TokenKind kind =
          core.term == Use::kNoTerm ? TokenKind::kUrl : scene_.vocabulary.Kind(core.term);
      const float first_ones = ++place <= 5 ? 1 : 0;
      out.core_weight += core.weight * first_ones;
      out.top_weight = std::max(out.top_weight, core.weight);
      out.names += is_name ? core.share * first_ones : 0;
      if (core.clue.is_link()) out.same_link = std::max(out.same_link, core.share);
      if (core.share > 0.5F) {
        out.hottest = std::max(out.hottest, scene_.baseline.Heat(core.clue));
        out.rarest = std::min(out.rarest, Log(core.usual * scene_.baseline.posts()));
      }
      if (core.clue == cluster_.lead) {
        out.lead_capitalised = is_name ? 1 : 0;
        if (CanBeTerm(kind)) out.lead_kind = static_cast<float>(kind);
        continue;
      }
      if (core.evidence <= 0 || core.clue.is_name()) continue;
      out.core_size += core.share;
      out.core_evidence += core.evidence * first_ones;
      out.core_heat += std::min(scene_.baseline.Heat(core.clue), 12.F) * core.share * first_ones;
      // Its own surprise, as if these posts were its only recent ones.
      const double uses = core.share * portrait_.voices;
      out.core_surprise +=
          first_ones * std::max(0.0, (uses - 1) * std::log(uses / (core.usual * span_)) - uses);
      if (core.evidence <= out.second_evidence) continue;
      out.second_evidence = core.evidence;
      out.second_share = core.share;
    }
  }

  // Whether the lead has gone with the same words before.
  void MeasureNovelty(Features& out) const {
    std::array<Clue, 2> others{};
    std::size_t count = 0;
    for (const CoreClue& core : portrait_.core) {
      if (core.clue != cluster_.lead && count < others.size()) others[count++] = core.clue;
    }
    for (const PostIndex at : cluster_.before | std::views::take(32)) {
      if (count == 0 || window_.Find(at, others[0]) == nullptr) continue;
      out.pair_before += 1;
      out.triple_before += count > 1 && window_.Find(at, others[1]) != nullptr ? 1 : 0;
    }
    if (count == 0) return;
    const auto has_pair = [&](PostIndex at) { return window_.Find(at, others[0]) != nullptr; };
    const auto earlier = static_cast<double>(std::min<std::size_t>(cluster_.before.size(), 32));
    // The pair's share of the lead's uses, now and before.
    out.pair_surprise = Surprise({1. * std::ranges::count_if(cluster_.members, has_pair), authors_},
                                 {out.pair_before, earlier}, 1);
  }

  // People who tell one thing each pick some of its words. Those who quote one text pick the same.
  void MeasureRetelling(Features& out) const {
    const std::span<const Portrait::Member> members = portrait_.members;
    std::array<float, Portrait::kMostCore> picks{};  // That hold each clue.
    for (std::size_t i = 0; i < members.size(); ++i) {
      const auto core = members[i].core;
      if (core.count() < 2) continue;
      const auto is_same = [core](const Portrait::Member& other) {
        const std::size_t both = (core & other.core).count();
        return both >= 3 && both + 1 >= std::min(core.count(), other.core.count());
      };
      const auto same = static_cast<float>(std::ranges::count_if(members, is_same));
      out.same_pick = std::max(out.same_pick, same / authors_);
      const float pick = 1 / std::max(same, 1.F);
      out.picks += pick;
      for (std::size_t clue = 0; clue < picks.size(); ++clue) picks[clue] += core[clue] ? pick : 0;
    }
    for (std::size_t i = 0; i < portrait_.core.size(); ++i) {
      const CoreClue& core = portrait_.core[i];
      if (core.clue == cluster_.lead) continue;
      const float evidence = std::max(picks[i] - 1, 0.F) * Log(core.share / core.usual);
      out.best_retold = std::max(out.best_retold, evidence);
      out.retold += evidence;
      out.retold_heat += evidence > 0 ? std::min(scene_.baseline.Heat(core.clue), 12.F) : 0;
    }
  }

  void MeasureMembers(Features& out) const {
    out.authors = authors_;
    float best_fit = -1;
    for (const Portrait::Member& member : portrait_.members) {
      const Window::Post& post = window_.At(member.at);
      const Habits::Author author = scene_.habits.Of(post.source.author);
      const bool is_report = !post.reply && post.style.Has(Style::kLink);
      out.author_activity += Log(author.posts + 0.5) / authors_;
      out.reporters += author.reports / authors_;
      out.in_step += member.core.count() >= 3 ? member.voice : 0;
      out.top_level_posts += post.reply ? 0 : member.voice;
      out.reports += is_report ? member.voice : 0;
      out.replies = std::max<float>(out.replies, post.replies);
      out.answered += Log(post.replies + 1);
      out.top_level_fit += post.reply ? 0 : member.fit * member.voice;
      out.report_fit += is_report ? member.fit * member.voice : 0;
      out.untaken_top_level += post.reply || post.development != 0 ? 0 : member.voice;
      if (member.fit <= best_fit) continue;
      best_fit = member.fit;
      out.best_length = post.style.tokens;
      out.best_is_report = is_report ? 1 : 0;
    }
    out.reporters -= scene_.habits.traits()[Traits::kLink];
    out.agreement = portrait_.agreement;
    out.closest = portrait_.closest;
    out.closest_top_level = portrait_.closest_top_level;
    out.wordings = portrait_.wordings;
    out.voices_per_author = portrait_.voices / authors_;
    out.copy_share = portrait_.copy_share;
    out.threads = portrait_.threads;
    out.largest_thread = portrait_.largest_thread;
  }

  void MeasureStyle(Features& out) const {
    const Traits& own = portrait_.traits;
    const Traits& usual = scene_.habits.traits();
    const auto more = [&](Traits::Index trait) { return own[trait] - usual[trait]; };
    out.reposts = more(Traits::kRepost);
    out.top_level = -more(Traits::kReply);
    out.links = more(Traits::kLink);
    out.first_person = more(Traits::kFirstPerson);
    out.questions = more(Traits::kQuestion);
    out.exclamations = more(Traits::kExclamation);
    out.numerals = more(Traits::kNumber);
    out.addressed = more(Traits::kAddressed);
    out.quoted = more(Traits::kQuoted);
    out.tagged = more(Traits::kTagged);
    out.capitals = more(Traits::kCapitalised);
    out.tags = more(Traits::kTags);
    out.reporting = more(Traits::kReporting);
    out.chatty = more(Traits::kChatty);
    out.density = more(Traits::kDensity);
    // In a feed of nothing but headlines, no post differs from the rest.
    out.own_reporting = own[Traits::kReporting];
    out.own_chatty = own[Traits::kChatty];
    out.own_density = own[Traits::kDensity];
    out.length = Log((own[Traits::kTokens] + 1) / (usual[Traits::kTokens] + 1));
  }

  void MeasureTold(const Relation& relation, Features& out) const {
    out.told_likeness = relation.likeness;
    out.told_covered = relation.covered;
    out.told_taken = relation.taken;
    out.told_recently = relation.recent;
    out.wave_likeness = relation.in_wave.likeness;
    out.wave_taken = relation.in_wave.taken;
    out.hours_likeness = relation.in_hours.likeness;
    out.hours_taken = relation.in_hours.taken;
    out.told_age = out.told_age_in_spans = out.times_told = 15;
    if (relation.nearest == nullptr) return;
    out.told_age = Log(ToSeconds(scene_.now - relation.nearest->told) + 1);
    out.told_age_in_spans = Log((window_.newest() - relation.nearest->told_at + 1) / span_);
    const double since = static_cast<double>(window_.newest() - relation.nearest->told_at) + span_;
    out.times_told = Log(cluster_.rise.recent.Mean() * since / (relation.nearest->posts + 1));
    out.told_size = Log(relation.nearest->posts);
    out.told_confidence = relation.nearest->account.evidence.confidence;
  }

  void MeasureFeed(Features& out) const {
    const Habits& habits = scene_.habits;
    out.seconds = Log(ToSeconds(scene_.now - window_.At(cluster_.members.back()).source.time) + 1);
    out.surge = Log(habits.Surge());
    out.pace = Log(habits.Pace());
    out.history = Log(scene_.baseline.posts());
    out.usual_surprise = habits.UsualSurprise();
    out.restlessness = habits.Restlessness();
    out.flurries = habits.FlurriesPerPost();
    out.feed_replies = habits.traits()[Traits::kReply];
    out.feed_links = habits.traits()[Traits::kLink];
    out.feed_length = habits.traits()[Traits::kClues];
  }

 private:
  const Cluster& cluster_;
  const Portrait& portrait_;
  const Scene& scene_;
  const Window& window_;
  float authors_;
  double span_;  // In posts of the feed.
};

}  // namespace

FeatureValues Measure(const Cluster& cluster, const Portrait& portrait, const Relation& relation,
                      const Scene& scene) {
  const Measurer measurer(cluster, portrait, scene);
  Features features;
  measurer.MeasureRise(features);
  measurer.MeasureCore(features);
  measurer.MeasureNovelty(features);
  measurer.MeasureRetelling(features);
  measurer.MeasureMembers(features);
  measurer.MeasureStyle(features);
  measurer.MeasureTold(relation, features);
  measurer.MeasureFeed(features);
  return std::bit_cast<FeatureValues>(features);
}

}  // namespace groundswell::detect
