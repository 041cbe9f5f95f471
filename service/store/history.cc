#include "store/history.h"

#include <algorithm>
#include <set>

#include <map>
#include "codec/support.h"
#include "proto/store.pb.h"
#include "store/messages.h"
#include "text/fold.h"

namespace groundswell::store {
namespace {

using namespace std::chrono_literals;

// Of each model in a frame. Text is most of its size.
constexpr std::size_t kTopicsWithExemplar = 20;
// A few erasures can take all the posts of such a topic, so it keeps two to vouch for its terms.
constexpr std::uint64_t kMostPostsOfSmallTopic = 100;
constexpr Duration kVouchingSpan = 2h;  // Before and after. Old frames are an hour apart.

TopicView Read(TopicId id, const proto::TopicPoint& point) {
  TopicView topic{.id = id,
                  .model = point.model(),
                  .label = point.label(),
                  .terms = {point.terms().begin(), point.terms().end()},
                  .weights = {point.weights().begin(), point.weights().end()},
                  .share = point.share(),
                  .posts = point.posts(),
                  .born = FromMillis(point.born()),
                  .last_post = FromMillis(point.last_post())};
  topic.weights.resize(topic.terms.size());
  for (const proto::Example& post : point.examples()) topic.examples.push_back(codec::Read(post));
  return topic;
}

std::string Serialise(const TopicView& topic, const std::string& label,
                      std::span<const Example> examples) {
  proto::TopicPoint point;
  point.set_model(topic.model);
  point.set_label(label);
  point.mutable_terms()->Assign(topic.terms.begin(), topic.terms.end());
  point.mutable_weights()->Assign(topic.weights.begin(), topic.weights.end());
  point.set_share(topic.share);
  point.set_posts(topic.posts);
  point.set_born(ToMillis(topic.born));
  point.set_last_post(ToMillis(topic.last_post));
  for (Example post : examples) {
    post.Blank();
    codec::Write(post, *point.add_examples());
  }
  return point.SerializeAsString();
}

// An event is filed under both of its topics.
std::vector<Key> KeysOf(Time time, const Lineage& change) {
  const auto kind = static_cast<std::uint64_t>(change.kind);
  std::vector<Key> keys = {
      Key(Table::kLineageByTime, time, change.topic.value, kind),
      Key(Table::kLineage, change.topic.value, time, kind, change.other.value)};
  if (change.other != kNoTopic) {
    keys.emplace_back(Table::kLineage, change.other.value, time, kind, change.topic.value);
  }
  return keys;
}

LineageEvent Read(const proto::LineageEvent& event) {
  const auto kind = static_cast<Lineage::Kind>(std::min(event.kind(), 3U));
  return {FromMillis(event.time()), event.model(), {kind, {event.topic()}, {event.other()}}};
}

auto IsIn(const Withdrawal& withdrawal) {
  return [&withdrawal](const std::string& term) {
    return std::ranges::binary_search(withdrawal.terms, text::HashFolded(term));
  };
}

bool Loses(const TopicView& topic, Time time, const Withdrawal& withdrawal) {
  return topic.id == withdrawal.topic && time >= withdrawal.from && time <= withdrawal.to &&
         std::ranges::any_of(topic.terms, IsIn(withdrawal));
}

Duration SpacingAt(Duration age) { return age > 7 * 24h ? 60min : 10min; }

}  // namespace

void History::Add(const Frame& frame, std::span<const Mark> erased, Batch& batch) {
  proto::FrameIndex index;
  for (const ModelView& model : frame.models) {
    auto& listed = *index.add_models();
    listed.set_name(model.name);
    for (const TopicView& topic : model.topics) {
      const bool leading = static_cast<std::size_t>(listed.topics_size()) < kTopicsWithExemplar;
      const std::size_t wanted = topic.posts <= kMostPostsOfSmallTopic ? 2 : leading ? 1 : 0;
      const auto exemplar =
          std::span(topic.examples).first(std::min(wanted, topic.examples.size()));
      listed.add_topics(topic.id.value);
      // No erasure could find a phrase that came from a post which is not kept with it.
      codec::Support support;
      support.Add(exemplar);
      batch.Put(Key(Table::kPoint, topic.id.value, frame.time),
                Serialise(topic, support.Reword(topic.label, topic.terms), exemplar));
      Texts::Add(exemplar, frame.time, erased, batch);
    }
  }
  batch.Put(Key(Table::kFrame, frame.time), index.SerializeAsString());
}

// Its examples are those of its alert event, so their text is stored already.
void History::Add(const TopicPoint& point, Batch& batch) {
  batch.Put(Key(Table::kPoint, point.topic.id.value, point.time),
            Serialise(point.topic, point.topic.label, point.topic.examples));
}

void History::Add(const LineageEvent& event, Batch& batch) {
  proto::LineageEvent stored;
  stored.set_time(ToMillis(event.time));
  stored.set_model(event.model);
  stored.set_kind(static_cast<std::uint32_t>(event.change.kind));
  stored.set_topic(event.change.topic.value);
  stored.set_other(event.change.other.value);
  for (Key& key : KeysOf(event.time, event.change))
    batch.Put(std::move(key), stored.SerializeAsString());
}

Status History::Withdraw(Changes& changes, Batch& batch) const {
  std::map<TopicId, std::vector<const Withdrawal*>> by_topic;
  for (const Withdrawal& each : changes.withdrawals) by_topic[each.topic].push_back(&each);
  const auto withdraw = [&by_topic](TopicView& topic, Time time) {
    const auto found = by_topic.find(topic.id);
    if (found == by_topic.end()) return;
    for (const Withdrawal* each : found->second) {
      if (Loses(topic, time, *each)) codec::DropTerms(topic, IsIn(*each));
    }
  };
  for (const auto& [id, all] : by_topic) {
    ASSIGN_OR_RETURN(auto points, Stored(id, all.front()->from, all.back()->to));
    for (TopicPoint& point : points) {
      const std::size_t terms = point.topic.terms.size();
      withdraw(point.topic, point.time);
      if (point.topic.terms.size() < terms) Add(point, batch);
    }
  }
  for (TopicPoint& point : changes.points) withdraw(point.topic, point.time);
  for (Frame& frame : changes.frames) {
    for (ModelView& model : frame.models) {
      for (TopicView& topic : model.topics) withdraw(topic, frame.time);
    }
  }
  return {};
}

Result<std::vector<TopicPoint>> History::Stored(TopicId topic, Time from, Time to) const {
  std::vector<TopicPoint> points;
  RETURN_IF_ERROR(ScanMessages<proto::TopicPoint>(
      db_, Key(Table::kPoint, topic.value, from), Key(Table::kPoint, topic.value, to).End(),
      Order::kAscending, [&](const Key& key, const proto::TopicPoint& point) {
        points.push_back({key.TimeAt(1), Read(topic, point)});
        return true;
      }));
  return points;
}

Result<std::optional<Listing>> History::At(Time time, std::string_view model) const {
  std::optional<Listing> listing;
  std::vector<std::uint64_t> ids;
  RETURN_IF_ERROR(ScanMessages<proto::FrameIndex>(
      db_, Key(Table::kFrame), Key(Table::kFrame, time).End(), Order::kDescending,
      [&](const Key& key, const proto::FrameIndex& index) {
        listing = {.time = key.TimeAt(0)};
        for (const auto& listed : index.models()) {
          if (listed.name() == model) ids.assign(listed.topics().begin(), listed.topics().end());
        }
        return false;
      }));
  for (const std::uint64_t id : ids) {
    ASSIGN_OR_RETURN(const auto point,
                     GetMessage<proto::TopicPoint>(db_, Key(Table::kPoint, id, listing->time)));
    if (!point) continue;
    ASSIGN_OR_RETURN(listing->topics.emplace_back(),
                     WithExamples(Read({id}, *point), listing->time));
  }
  return listing;
}

Result<std::optional<TopicPoint>> History::Last(TopicId topic) const {
  std::optional<TopicPoint> last;
  const Key points(Table::kPoint, topic.value);
  RETURN_IF_ERROR(ScanMessages<proto::TopicPoint>(db_, points, points.End(), Order::kDescending,
                                                  [&](const Key& key, const auto& point) {
                                                    last = {key.TimeAt(1), Read(topic, point)};
                                                    return false;
                                                  }));
  if (last) {
    ASSIGN_OR_RETURN(last->topic, WithExamples(std::move(last->topic), last->time));
  }
  return last;
}

Result<std::vector<TopicPoint>> History::Points(TopicId topic, Time from, Time to) const {
  std::vector<TopicPoint> points;
  RETURN_IF_ERROR(ScanMessages<proto::TopicPoint>(
      db_, Key(Table::kPoint, topic.value), Key(Table::kPoint, topic.value, to).End(),
      Order::kDescending, [&](const Key& key, proto::TopicPoint& point) {
        points.push_back({key.TimeAt(1), Read(topic, point)});
        return key.TimeAt(1) >= from;
      }));
  std::ranges::reverse(points);
  for (TopicPoint& point : points) {
    ASSIGN_OR_RETURN(point.topic, WithExamples(std::move(point.topic), point.time));
    point.topic.examples.clear();
  }
  return points;
}

Result<std::vector<LineageEvent>> History::LineageOf(TopicId topic) const {
  std::vector<LineageEvent> events;
  const Key all(Table::kLineage, topic.value);
  RETURN_IF_ERROR(ScanMessages<proto::LineageEvent>(db_, all, all.End(), Order::kAscending,
                                                    [&events](const Key&, const auto& event) {
                                                      events.push_back(Read(event));
                                                      return true;
                                                    }));
  return events;
}

// A replay that reads records differently can revive a topic that was shown to have merged, and
// then merge its successor into it. So only merges from the topic's own onwards are followed.
Result<TopicId> History::Successor(TopicId topic) const {
  std::set<TopicId> left;
  for (Time since = Time::min(); left.insert(topic).second;) {
    ASSIGN_OR_RETURN(const auto events, LineageOf(topic));
    const auto merge = std::ranges::find_if(events, [topic, since](const LineageEvent& event) {
      return event.change.kind == Lineage::Kind::kMerged && event.change.topic == topic &&
             event.time >= since;
    });
    if (merge == events.end()) break;
    topic = merge->change.other;
    since = merge->time;
  }
  return topic;
}

Status History::Thin(Time now, Time horizon) {
  Sweep sweep(db_);
  Batch& batch = sweep.batch();
  std::optional<Time> kept;
  RETURN_IF_ERROR(ScanMessages<proto::FrameIndex>(
      db_, Key(Table::kFrame), Key(Table::kFrame, std::max(now - 24h, horizon)), Order::kAscending,
      [&](const Key& key, const proto::FrameIndex& index) {
        const Time time = key.TimeAt(0);
        const Duration spacing = SpacingAt(now - time);
        if (time >= horizon &&
            (!kept || kept->time_since_epoch() / spacing != time.time_since_epoch() / spacing)) {
          kept = time;
          return true;
        }
        batch.Delete(key);
        for (const auto& listed : index.models()) {
          for (const std::uint64_t id : listed.topics()) batch.Delete(Key(Table::kPoint, id, time));
        }
        return sweep.Continue();
      }));
  RETURN_IF_ERROR(sweep.Finish());
  return ExpireLineage(horizon);
}

Status History::ExpireLineage(Time horizon) {
  Sweep sweep(db_);
  Batch& batch = sweep.batch();
  RETURN_IF_ERROR(ScanMessages<proto::LineageEvent>(
      db_, Key(Table::kLineageByTime), Key(Table::kLineageByTime, horizon), Order::kAscending,
      [&](const Key&, const proto::LineageEvent& stored) {
        const LineageEvent event = Read(stored);
        for (Key& key : KeysOf(event.time, event.change)) batch.Delete(std::move(key));
        return sweep.Continue();
      }));
  return sweep.Finish();
}

Status History::EraseUnsupported() {
  Sweep sweep(db_);
  Status status;
  const Key all(Table::kPoint);
  RETURN_IF_ERROR(ScanMessages<proto::TopicPoint>(
      db_, all, all.End(), Order::kAscending, [&](const Key& key, const proto::TopicPoint& stored) {
        if (stored.examples().empty()) return true;
        auto shown = WithExamples(Read({key.Number(0)}, stored), key.TimeAt(1));
        if (!shown.ok()) status = shown.error();
        if (!shown.ok()) return false;
        std::erase_if(shown.value().examples, codec::HasChanged);
        if (std::ssize(shown.value().examples) < stored.examples_size())
          Add({key.TimeAt(1), std::move(shown).value()}, sweep.batch());
        return sweep.Continue();
      }));
  RETURN_IF_ERROR(status);
  return sweep.Finish();
}

Result<TopicView> History::WithExamples(TopicView topic, Time time) const {
  RETURN_IF_ERROR(texts_.Fill(topic.examples));
  if (std::ranges::none_of(topic.examples, codec::HasChanged)) return topic;
  codec::Support support;
  support.Add(topic.examples);
  std::set<std::string> in_doubt;
  for (const std::string& term : topic.terms) {
    if (!support.Has(term)) in_doubt.insert(term);
  }
  ASSIGN_OR_RETURN(auto around, Stored(topic.id, time - kVouchingSpan, time + kVouchingSpan));
  const auto is_in_doubt = [&in_doubt](const std::string& term) { return in_doubt.contains(term); };
  for (TopicPoint& point : around) {
    std::vector<Example>& examples = point.topic.examples;
    if (examples.empty() || std::ranges::none_of(point.topic.terms, is_in_doubt)) continue;
    RETURN_IF_ERROR(texts_.Fill(examples));
    if (std::ranges::any_of(examples, codec::HasChanged)) continue;
    for (const std::string& term : point.topic.terms) in_doubt.erase(term);
  }
  codec::DropTerms(topic, is_in_doubt);
  std::erase_if(topic.examples, [](const Example& post) { return post.text.empty(); });
  return topic;
}

}  // namespace groundswell::store
