#include "engine/describer.h"

#include <algorithm>

#include "codec/support.h"
#include "engine/label.h"

namespace groundswell::engine {

std::vector<WeightedTerm> Describer::Showable(std::span<const WeightedTerm> terms) const {
  std::vector<WeightedTerm> shown;
  for (const WeightedTerm& each : terms) {
    if (shown.size() < kMostTerms && !vocabulary_.IsExcluded(each.term) &&
        !vocabulary_.Spelling(each.term).empty()) {
      shown.push_back(each);
    }
  }
  return shown;
}

void Describer::Discount(TopicView& view, std::vector<WeightedTerm>& terms) const {
  std::vector<TermHash> hashes;
  hashes.reserve(terms.size());
  for (const WeightedTerm& each : terms) hashes.push_back(vocabulary_.HashOf(each.term));
  const RecentPosts::Remains remains = recent_.RemainsOf(view.id, hashes, texts_);
  codec::Support examples;
  examples.Add(view.examples);
  for (auto i = std::ssize(terms); i-- > 0;) {
    if (!remains.has_term[i] && !examples.Has(vocabulary_.Spelling(terms[i].term)))
      terms.erase(terms.begin() + i);
  }
  if (remains.gone == 0) return;
  view.posts -= std::min<std::uint64_t>(view.posts, remains.gone);
  view.share *=
      static_cast<double>(remains.kept) / static_cast<double>(remains.kept + remains.gone);
}

TopicView Describer::Describe(const Topic& topic, std::string_view model) const {
  TopicView view{.id = topic.id,
                 .model = std::string(model),
                 .share = topic.share,
                 .posts = topic.posts,
                 .born = topic.born,
                 .last_post = topic.last_post};
  for (const PostSeq seq : topic.examples) {
    auto example = texts_.Find(seq);
    if (example && !texts_.IsHidden(example->provenance()))
      view.examples.push_back(*std::move(example));
  }
  std::vector<WeightedTerm> terms = Showable(topic.terms);
  // That reads all recent posts, so it waits for a sign that the topic has lost many.
  const auto is_gone = [this](PostSeq seq) { return texts_.KeyIfGone(seq).has_value(); };
  const auto changed = std::ranges::count_if(topic.examples, is_gone) +
                       std::ranges::count_if(view.examples, &Example::edited);
  if (changed > 0 && 2 * changed >= std::ssize(topic.examples)) {
    Discount(view, terms);
  }
  for (const auto [term, weight] : terms) {
    view.terms.emplace_back(vocabulary_.Spelling(term));
    view.weights.push_back(weight);
  }
  view.label = MakeLabel(terms, view.examples, vocabulary_);
  return view;
}

AlertEvent Describer::Describe(const Burst& burst) const {
  AlertEvent event{.state = burst.state,
                   .topic = burst.topic,
                   .evidence = burst.evidence,
                   .volume = burst.volume,
                   .link_keys = burst.links};
  // A slow story may have begun before the texts that are kept. Its latest posts then stand in.
  std::vector<PostSeq> shown;
  for (const auto* posts : {&burst.typical, &burst.latest}) {
    for (const PostSeq seq : *posts) {
      if (shown.size() < burst.typical.size() && std::ranges::count(shown, seq) == 0 &&
          texts_.Find(seq)) {
        shown.push_back(seq);
      }
    }
  }
  for (const PostSeq seq : burst.earliest) {
    if (std::ranges::count(shown, seq) == 0) shown.push_back(seq);
  }
  for (const PostSeq seq : burst.linking) {
    if (std::ranges::count(shown, seq) == 0) shown.push_back(seq);
  }
  for (const PostSeq seq : shown) {
    auto example = texts_.Find(seq);
    if (!example) continue;
    example->earliest = std::ranges::count(burst.earliest, seq) > 0;
    event.posts.push_back(*std::move(example));
  }
  const std::vector<WeightedTerm> terms = Showable(burst.terms);
  for (const WeightedTerm& each : terms) event.terms.emplace_back(vocabulary_.Spelling(each.term));
  // Before hiding, since when an erasure arrives must not change a result.
  event.label = MakeLabel(terms, event.posts, vocabulary_);
  for (Example& post : event.posts) {
    if (texts_.IsHidden(post.provenance())) post.Blank();
  }
  return event;
}

std::vector<std::string> Describer::IdsOf(std::span<const PostSeq> posts) const {
  std::vector<std::string> ids;
  for (const PostSeq seq : posts) {
    if (auto example = texts_.Find(seq)) ids.push_back(std::move(example->id));
  }
  return ids;
}

}  // namespace groundswell::engine
