#include "engine/learner.h"

#include <algorithm>
#include "engine/withdrawals.h"

namespace groundswell::engine {

void Learner::NoteArrival(const RecordBatch& batch, Changes& changes) {
  for (const Record& record : batch.records) {
    const auto hide = [&](Erasure erasure) {
      Hide(erasure);
      changes.journal.emplace_back(erasure);
    };
    if (record.fate == Fate::kDelete || record.fate == Fate::kTakedown) {
      std::ranges::for_each(ErasuresOf(record), hide);
    } else if (record.fate == Fate::kEdit || !record.post.replaces.empty()) {
      for (Edit& edit : EditsOf(record)) {
        hide(WordingOf(edit.key));
        changes.edits.push_back(std::move(edit));
      }
    } else if (record.fate != Fate::kAccepted && !IsAmendment(record.fate)) {
      ++counts_[record.fate];
    }
  }
}

void Learner::ChangeRules(const RuleSet& before, const RuleSet& after, Changes& changes) {
  if (&before.stop_words() != &after.stop_words()) {
    for (const std::string& word : before.stop_words()) vocabulary_.Readmit(word);
    for (const std::string& word : after.stop_words()) vocabulary_.Exclude(word);
  }
  bool mutes_author = false;
  after.mutes().ForEachChangeFrom(before.mutes(), [&](const auto& old, const auto& current) {
    if (old) vocabulary_.Readmit(text::TermsOf(*old));
    if (old) texts_.muted().Remove({.author = old->author});
    if (current) vocabulary_.Exclude(text::TermsOf(*current));
    if (current) texts_.muted().Add({.author = current->author});
    mutes_author = mutes_author || (current && !current->author.empty());
  });
  models_->SetSensitivity(after.sensitivity());
  alerter_.ChangeWatches(before.watches(), after.watches(), OutputTo(changes));
  if (mutes_author) Retract({}, OutputTo(changes));
}

bool Learner::Adopt(const Committed& committed, Changes& changes) {
  const bool same_numbers =
      alerter_.book().last_event() == committed.last_event &&
      (committed.topic_ids_issued.empty() || lanes_.Issued() == committed.topic_ids_issued);
  const std::size_t events = changes.events.size();
  SkipTopicIds(committed.topic_ids_issued);
  alerter_.Adopt(committed, OutputTo(changes));
  return same_numbers && changes.events.size() == events;
}

void Learner::Learn(OpenSlice slice, const text::Mutes& mutes, Changes& changes) {
  std::vector<Arrival>& arrivals = slice.arrivals;
  std::optional<Time> logged;
  std::vector<Edit> edits;
  for (const Arrival& arrival : arrivals) {
    logged = std::max(logged, arrival.record->logged);
    if (arrival.record->fate == Fate::kAccepted && !arrival.record->post.replaces.empty())
      std::ranges::move(EditsOf(*arrival.record), std::back_inserter(edits));
  }
  // Erasures go first, so that a post that is deleted at once never raises an alert.
  Amend(TakeAmendments(arrivals, counts_), edits, OutputTo(changes, logged));
  admission_.Admit(arrivals, mutes, counts_);
  if (!arrivals.empty()) time_ = std::max(time_.value_or(Time{}), arrivals.back().time);
  for (std::span<const Arrival> rest = arrivals; !rest.empty();) {
    const Interner::Step step = interner_.NextStep(rest);
    Step(step, mutes, OutputTo(changes, logged));
    rest = rest.subspan(step.arrivals.size());
  }
  // Edits go last, so that they find the posts of their own slice.
  for (const Edit& edit : edits) Replace(edit, changes);
}

void Learner::Replace(const Edit& edit, Changes& changes) {
  constexpr std::size_t kMostEditsWaiting = 4096;
  texts_.Replace(edit);
  if (!history_) return;
  std::vector<TermHash> keys = vocabulary_.KeysOf(edit.text);
  passage_.Read(edit.text);
  std::ranges::copy(passage_.keys(), std::back_inserter(keys));
  recent_posts_.Replace(edit.key, keys, texts_.next_seq());
  needs_clearing_ = true;
  if (recent_posts_.edits_waiting() >= kMostEditsWaiting) Clear(changes);
}

void Learner::Clear(Changes& changes) {
  if (!std::exchange(needs_clearing_, false)) return;
  Withdraw(recent_posts_.Clear(texts_), time_.value_or(Time{}), vocabulary_, changes.withdrawals);
}

void Learner::Amend(std::span<const Record* const> amendments, std::vector<Edit>& edits,
                    const Output& out) {
  std::vector<Erasure> erasures;
  for (const Record* const record : amendments) {
    if (record->fate == Fate::kEdit) {
      edits.push_back(EditsOf(*record).front());
      continue;
    }
    for (const Erasure erasure : ErasuresOf(*record)) {
      if (record->fate == Fate::kReinstate) {
        texts_.Reinstate(erasure);
      } else {
        texts_.Erase(erasure);
        erasures.push_back(erasure);
      }
    }
  }
  if (erasures.empty()) return;
  needs_clearing_ = history_;
  Retract(std::move(erasures), out);
}

// Detectors know a post by its key and its author's alone, so the rest is looked up for them.
void Learner::Retract(std::vector<Erasure> erasures, const Output& out) {
  if (models_->detector() == nullptr) return;
  std::vector<PostSeq> witnesses;
  models_->detector()->CiteWitnesses(witnesses);
  for (const auto& [id, entry] : alerter_.watches().entries())
    entry.detector->CiteWitnesses(witnesses);
  for (const PostSeq seq : witnesses) {
    if (const auto key = texts_.KeyIfGone(seq))
      erasures.push_back({Erasure::Of::kPost, key->value});
  }
  if (erasures.empty()) return;
  std::ranges::sort(erasures);
  models_->Erase(erasures);
  ReportModels(out);
  alerter_.Erase(erasures, out);
}

void Learner::Step(const Interner::Step& step, const text::Mutes& mutes, const Output& out) {
  if (vocabulary_.room() < step.tokens) {
    const std::vector<TermId> evicted = vocabulary_.Evict();
    models_->ForgetTerms(evicted);
    ReportModels(out);
    alerter_.ForgetTerms(evicted, out);
  }

  // So that no post leaves the recent ones with an erasure that has not been cleared.
  const std::size_t span = recent_posts_.capacity() / 2;
  if (texts_.next_seq().value % span + step.arrivals.size() >= span) Clear(out.changes);

  const Slice slice{.time = out.time, .posts = interner_.Intern(step, mutes)};
  models_->Learn(slice);
  if (assignments_ || history_) NoteAssignments(slice, out.changes);
  ReportModels(out);
  if (models_->detector() != nullptr) alerter_.Learn(slice, interner_.records(), out);
  texts_.Retire([this](std::vector<PostSeq>& posts) { CitePosts(posts); });
}

void Learner::NoteAssignments(const Slice& slice, Changes& changes) {
  std::vector<TopicId> topics;
  std::vector<TermHash> hashes;
  for (std::size_t i = 0; i < slice.posts.size(); ++i) {
    const std::span<const TermId> terms = slice.posts[i].terms;
    topics.clear();
    for (const ModelSet::Listed& model : models_->listed()) topics.push_back(model.assignments[i]);
    const Record& record = *interner_.records()[i];
    const Post& post = record.post;
    hashes.clear();
    if (assignments_ || vocabulary_.stems()) {
      for (const TermId term : terms) hashes.push_back(vocabulary_.HashOf(term));
    }
    if (assignments_) changes.assignments.Add({post.id, post.label, topics.front(), hashes});
    if (!history_) continue;
    passage_.Read(post.text, record.tokens, post.lang);
    recent_posts_.Add(slice.time, slice.posts[i], topics, passage_.keys(), hashes);
  }
}

void Learner::ReportModels(const Output& out) {
  if (models_->detector() != nullptr)
    alerter_.Report(*models_->detector(), models_->detected(), out);
  if (!history_) return;
  for (const ModelSet::Listed& model : models_->listed()) {
    for (const Lineage& change : model.lineage)
      out.changes.lineage.push_back({out.time, std::string(model.info.name), change});
  }
}

void Learner::CitePosts(std::vector<PostSeq>& posts) const {
  for (const ModelSet::Listed& model : models_->listed()) model.source.CitePosts(posts);
  for (const auto& [id, entry] : alerter_.watches().entries()) entry.detector->CitePosts(posts);
}

}  // namespace groundswell::engine
