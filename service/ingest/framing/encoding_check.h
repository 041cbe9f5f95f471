#pragma once
#include <cstdint>

#include "core/raw_batch.h"
#include "core/result.h"

namespace groundswell::ingest {

// Tells an input in another encoding from one in UTF-8 with some damaged records: most of its
// records that go beyond ASCII are not UTF-8.
class EncodingCheck {
 public:
  // Fewer such records than `fewest` count as damage.
  explicit EncodingCheck(std::int64_t fewest) : fewest_(fewest) {}

  void Add(std::int64_t number, const RawContent& record);
  // Fails, naming the flag, once that is sure, or `at_end` likely.
  [[nodiscard]] Status Check(bool at_end) const;

 private:
  std::int64_t fewest_;
  std::int64_t valid_ = 0;
  std::int64_t invalid_ = 0;
  std::int64_t first_invalid_ = 0;
};

}  // namespace groundswell::ingest
