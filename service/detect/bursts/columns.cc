#include "detect/bursts/columns.h"

namespace groundswell::detect::bursts {

void SaveRate(Rate rate, proto::BurstRate& saved) {
  saved.set_count(rate.count);
  saved.set_span(rate.span);
}

void SaveTerms(std::span<const TermId> terms, TermColumn& saved) {
  for (const TermId term : terms) saved.Add(term.value);
}

bool RestoreTerms(const TermColumn& saved, std::size_t term_ids, std::vector<TermId>& terms) {
  for (const std::uint32_t id : saved) terms.push_back({id});
  return std::ranges::all_of(
      terms, [term_ids](TermId term) { return term.value < term_ids || term == kForgottenTerm; });
}

void SavePost(const Source& source, std::span<const TermId> terms, proto::BurstSources& saved) {
  saved.add_seq(source.seq.value);
  saved.add_key(source.key.value);
  saved.add_author(source.author.value);
  saved.add_time(ToMillis(source.time));
  saved.add_repost(source.repost);
  saved.add_term_count(terms.size());
  SaveTerms(terms, *saved.mutable_terms());
}

std::optional<std::vector<SavedPost>> RestorePosts(const proto::BurstSources& saved,
                                                   std::size_t term_ids) {
  std::vector<TermId> all_terms;
  if (!RestoreTerms(saved.terms(), term_ids, all_terms) ||
      !SameSize(saved.seq(), saved.key(), saved.author(), saved.time(), saved.repost(),
                saved.term_count())) {
    return std::nullopt;
  }
  std::vector<SavedPost> posts;
  std::span<const TermId> rest = all_terms;
  for (int i = 0; i < saved.seq_size(); ++i) {
    if (saved.term_count(i) > rest.size()) return std::nullopt;
    const auto terms = rest.first(saved.term_count(i));
    rest = rest.subspan(terms.size());
    posts.push_back({.source = {.seq = {saved.seq(i)},
                                .key = {saved.key(i)},
                                .author = {saved.author(i)},
                                .time = FromMillis(saved.time(i)),
                                .repost = saved.repost(i)},
                     .terms = {terms.begin(), terms.end()}});
  }
  return posts;
}

}  // namespace groundswell::detect::bursts
