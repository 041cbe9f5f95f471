#include "codec/stored.h"

#include <algorithm>

#include "core/overloaded.h"

namespace groundswell::codec {
namespace {

using Strings = google::protobuf::RepeatedPtrField<std::string>;

void Copy(const std::vector<std::string>& from, Strings* to) {
  to->Assign(from.begin(), from.end());
}

std::vector<std::string> Copy(const Strings& from) { return {from.begin(), from.end()}; }

}  // namespace

void Write(const Parsed& parsed, proto::Record& out) {
  const auto& [fate, post, reason] = parsed;
  out.set_fate(static_cast<std::uint32_t>(fate));
  out.set_id(post.id.data(), post.id.size());
  out.set_text(post.text.data(), post.text.size());
  out.set_author(post.author.data(), post.author.size());
  if (!post.handle.empty()) out.set_handle(post.handle.data(), post.handle.size());
  if (!post.lang.empty()) out.set_lang(post.lang.data(), post.lang.size());
  if (!post.url.empty()) out.set_url(post.url.data(), post.url.size());
  if (!post.reply_to.empty()) out.set_reply_to(post.reply_to.data(), post.reply_to.size());
  if (!post.repost_of.empty()) out.set_repost_of(post.repost_of.data(), post.repost_of.size());
  if (!post.repost_author.empty())
    out.set_repost_author(post.repost_author.data(), post.repost_author.size());
  if (!post.quote_of.empty()) out.set_quote_of(post.quote_of.data(), post.quote_of.size());
  if (!post.replaces.empty()) out.set_replaces(post.replaces.data(), post.replaces.size());
  if (!post.label.empty()) out.set_label(post.label.data(), post.label.size());
  if (!reason.empty()) out.set_reason(reason.data(), reason.size());
  if (post.time) out.set_time(ToMillis(*post.time));
  out.set_repost(post.repost);
}

void Write(const Record& record, proto::Record& out) {
  Write(record.parsed(), out);
  out.set_offset(record.offset.value);
  if (record.logged) out.set_logged(ToMillis(*record.logged));
}

Parsed Read(const proto::Record& record) {
  return {.fate = record.fate() < kFateNames.size() ? static_cast<Fate>(record.fate())
                                                    : Fate::kMalformed,
          .post = {.id = record.id(),
                   .text = record.text(),
                   .author = record.author(),
                   .handle = record.handle(),
                   .lang = record.lang(),
                   .url = record.url(),
                   .reply_to = record.reply_to(),
                   .repost_of = record.repost_of(),
                   .quote_of = record.quote_of(),
                   .repost_author = record.repost_author(),
                   .replaces = record.replaces(),
                   .label = record.label(),
                   .time = TimeIf(record.has_time(), record.time()),
                   .repost = record.repost()},
          .reason = record.reason()};
}

void Write(const Example& example, proto::Example& out) {
  out.set_key(example.key.value);
  out.set_author_key(example.author_key.value);
  out.set_time(ToMillis(example.time));
  out.set_id(example.id);
  out.set_text(example.text);
  out.set_author(example.author);
  out.set_handle(example.handle);
  out.set_url(example.url);
  out.set_ties(example.ties);
  out.set_edited(example.edited);
  out.set_earliest(example.earliest);
}

Example Read(const proto::Example& example) {
  return {.key = {example.key()},
          .author_key = {example.author_key()},
          .time = FromMillis(example.time()),
          .id = example.id(),
          .text = example.text(),
          .author = example.author(),
          .handle = example.handle(),
          .url = example.url(),
          .ties = example.ties(),
          .edited = example.edited(),
          .earliest = example.earliest()};
}

void Write(const Watch& watch, proto::Watch& out) {
  out.set_id(watch.id);
  Copy(watch.filter.any, out.mutable_any());
  Copy(watch.filter.all, out.mutable_all());
  Copy(watch.filter.none, out.mutable_none());
  Copy(watch.filter.languages, out.mutable_languages());
  out.set_sensitivity(watch.sensitivity);
  Copy(watch.receivers, out.mutable_receivers());
  out.set_read_only(watch.read_only);
}

Watch Read(const proto::Watch& watch) {
  return {
      .id = watch.id(),
      .filter = {Copy(watch.any()), Copy(watch.all()), Copy(watch.none()), Copy(watch.languages())},
      .sensitivity = watch.sensitivity(),
      .receivers = Copy(watch.receivers()),
      .read_only = watch.read_only()};
}

void Write(const Mute& mute, proto::Mute& out) {
  out.set_id(mute.id);
  out.set_term(mute.term);
  out.set_author(mute.author);
  out.set_read_only(mute.read_only);
}

Mute Read(const proto::Mute& mute) {
  return {mute.id(), mute.term(), mute.author(), mute.read_only()};
}

void Write(const Rules& rules, proto::Rules& out) {
  out.set_sensitivity(rules.sensitivity);
  Copy(rules.stop_words, out.mutable_stop_words());
  for (const Watch& watch : rules.watches) Write(watch, *out.add_watches());
  for (const Mute& mute : rules.mutes) Write(mute, *out.add_mutes());
}

Rules Read(const proto::Rules& rules) {
  Rules read{.sensitivity = rules.sensitivity(), .stop_words = Copy(rules.stop_words())};
  for (const proto::Watch& watch : rules.watches()) read.watches.push_back(Read(watch));
  for (const proto::Mute& mute : rules.mutes()) read.mutes.push_back(Read(mute));
  return read;
}

void Write(const Watermark& watermark, proto::JournalEntry::Watermark& out) {
  out.set_partition(watermark.partition.value);
  out.set_offset(watermark.offset.value);
  out.set_open_from(watermark.open_from.value);
}

Watermark Read(const proto::JournalEntry::Watermark& watermark) {
  return {{watermark.partition()}, {watermark.offset()}, {watermark.open_from()}};
}

void Write(const ScheduledEdit& scheduled, proto::JournalEntry::ScheduledEdit& out) {
  out.set_from(scheduled.from.value);
  std::visit(
      Overloaded{[&out](const UpsertWatch& edit) { Write(edit.watch, *out.mutable_watch()); },
                 [&out](const DeleteWatch& edit) { out.set_deleted_watch(edit.id); },
                 [&out](const UpsertMute& edit) { Write(edit.mute, *out.mutable_mute()); },
                 [&out](const DeleteMute& edit) { out.set_deleted_mute(edit.id); },
                 [&out](const ReplaceRules& edit) { Write(edit.rules, *out.mutable_rules()); }},
      scheduled.edit);
}

ScheduledEdit Read(const proto::JournalEntry::ScheduledEdit& scheduled) {
  const SliceId from{scheduled.from()};
  if (scheduled.has_watch()) return {from, UpsertWatch{Read(scheduled.watch())}};
  if (scheduled.has_deleted_watch()) return {from, DeleteWatch{scheduled.deleted_watch()}};
  if (scheduled.has_mute()) return {from, UpsertMute{Read(scheduled.mute())}};
  if (scheduled.has_deleted_mute()) return {from, DeleteMute{scheduled.deleted_mute()}};
  return {from, ReplaceRules{Read(scheduled.rules())}};
}

void Write(const JournalEntry& entry, proto::JournalEntry& out) {
  std::visit(
      Overloaded{[&out](const Watermark& each) { Write(each, *out.mutable_watermark()); },
                 [&out](const ScheduledEdit& each) { Write(each, *out.mutable_edit()); },
                 [&out](const Seek& seek) {
                   out.mutable_seek()->set_partition(seek.partition.value);
                   out.mutable_seek()->set_next(seek.next.value);
                 },
                 [&out](const Sighting& sighting) {
                   out.mutable_sighting()->set_partition(sighting.partition.value);
                   out.mutable_sighting()->set_begin(sighting.begin.value);
                   out.mutable_sighting()->set_end(sighting.end.value);
                   out.mutable_sighting()->set_time(ToMillis(sighting.time));
                 },
                 [&out](const Leap& leap) {
                   out.mutable_leap()->set_from(leap.from.value);
                   out.mutable_leap()->mutable_topic_ids_issued()->Assign(
                       leap.topic_ids_issued.begin(), leap.topic_ids_issued.end());
                 },
                 [&out](const Clearing& clearing) { out.set_clearing_from(clearing.from.value); },
                 [&out](const Erasure& erasure) {
                   erasure.of == Erasure::Of::kPost ? out.set_erased_post(erasure.key)
                                                    : out.set_erased_author(erasure.key);
                 }},
      entry);
}

JournalEntry Read(const proto::JournalEntry& entry) {
  if (entry.has_watermark()) return Read(entry.watermark());
  if (entry.has_seek()) return Seek{{entry.seek().partition()}, {entry.seek().next()}};
  if (entry.has_edit()) return Read(entry.edit());
  if (entry.has_sighting()) {
    const auto& seen = entry.sighting();
    return Sighting{{seen.partition()}, {seen.begin()}, {seen.end()}, FromMillis(seen.time())};
  }
  if (entry.has_leap()) {
    const auto& issued = entry.leap().topic_ids_issued();
    return Leap{{entry.leap().from()}, {issued.begin(), issued.end()}};
  }
  if (entry.has_clearing_from()) return Clearing{{entry.clearing_from()}};
  if (entry.has_erased_post()) return Erasure{Erasure::Of::kPost, entry.erased_post()};
  return Erasure{Erasure::Of::kAuthor, entry.erased_author()};
}

void Write(const AlertEvent& event, proto::AlertEvent& out) {
  out.set_id(event.id.value);
  out.set_seq(event.seq.value);
  out.set_state(static_cast<std::uint32_t>(event.state));
  out.set_topic(event.topic.value);
  out.set_time(ToMillis(event.time));
  out.set_label(event.label);
  out.set_first_label(event.first_label);
  Copy(event.terms, out.mutable_terms());
  out.set_started(ToMillis(event.evidence.started));
  out.set_score(event.evidence.score);
  out.set_authors(event.evidence.authors);
  out.set_expected_authors(event.evidence.expected_authors);
  out.set_coordinated(event.evidence.coordinated);
  out.set_copy_share(event.evidence.copy_share);
  out.set_top_author_share(event.evidence.top_author_share);
  for (Example post : event.posts) {
    post.Blank();
    Write(post, *out.add_posts());
  }
  out.set_watch(event.watch);
  out.set_volume(event.volume);
  Copy(event.receivers, out.mutable_receivers());
  if (event.logged) out.set_logged(ToMillis(*event.logged));
  out.set_delayed(event.delayed);
  out.set_confidence(event.evidence.confidence);
  out.set_severity(static_cast<std::uint32_t>(event.evidence.severity));
  for (const Clue link : event.link_keys) out.add_link_keys(link.value);
  out.set_same_as(event.same_as.value);
}

AlertEvent Read(const proto::AlertEvent& event) {
  AlertEvent read{
      .id = {event.id()},
      .seq = {event.seq()},
      .state = static_cast<AlertState>(
          std::min<std::size_t>(event.state(), kAlertStateNames.size() - 1)),
      .topic = {event.topic()},
      .time = FromMillis(event.time()),
      .label = event.label(),
      .first_label = event.first_label(),
      .terms = Copy(event.terms()),
      .evidence = {.started = FromMillis(event.started()),
                   .score = event.score(),
                   .authors = event.authors(),
                   .expected_authors = event.expected_authors(),
                   .coordinated = event.coordinated(),
                   .copy_share = event.copy_share(),
                   .top_author_share = event.top_author_share(),
                   .confidence = event.has_confidence() ? event.confidence() : kConfidenceInFormat1,
                   .severity = event.severity() == 0 ? Severity::kNormal : Severity::kMajor},
      .watch = event.watch(),
      .volume = event.volume(),
      .receivers = Copy(event.receivers()),
      .logged = TimeIf(event.has_logged(), event.logged()),
      .delayed = event.delayed(),
      .same_as = {event.same_as()}};
  for (const std::uint32_t link : event.link_keys()) read.link_keys.push_back({link});
  for (const proto::Example& post : event.posts()) read.posts.push_back(Read(post));
  return read;
}

}  // namespace groundswell::codec
