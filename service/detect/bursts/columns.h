#pragma once
#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "core/columns.h"
#include "detect/bursts/source.h"
#include "detect/bursts/surprise.h"
#include "proto/bursts.pb.h"

// What the parts of the model share to save and restore themselves. Each Restore requires a new
// object, returns false for a damaged message, and takes `term_ids`, a number above every term id.
namespace groundswell::detect::bursts {

void SaveRate(Rate rate, proto::BurstRate& saved);
inline Rate RestoreRate(const proto::BurstRate& saved) { return {saved.count(), saved.span()}; }

using TermColumn = google::protobuf::RepeatedField<std::uint32_t>;
void SaveTerms(std::span<const TermId> terms, TermColumn& saved);
[[nodiscard]] bool RestoreTerms(const TermColumn& saved, std::size_t term_ids,
                                std::vector<TermId>& terms);

struct SavedPost {
  Source source;
  std::vector<TermId> terms;
};
void SavePost(const Source& source, std::span<const TermId> terms, proto::BurstSources& saved);
std::optional<std::vector<SavedPost>> RestorePosts(const proto::BurstSources& saved,
                                                   std::size_t term_ids);

}  // namespace groundswell::detect::bursts
