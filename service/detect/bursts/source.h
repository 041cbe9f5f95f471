#pragma once
#include <cstdint>

#include "core/ids.h"
#include "core/time.h"

namespace groundswell::detect::bursts {

// Counts the posts that can be evidence, from 1. Spans are measured in these and not in seconds, so
// that a surge or a gap in all traffic changes nothing.
using PostIndex = std::int64_t;

// A point in the feed, by both of its clocks.
struct Moment {
  Time time;
  PostIndex at = 0;
};

// Who wrote a post, and when.
struct Source {
  PostSeq seq;
  PostKey key;
  AuthorKey author;
  Time time;
  bool repost = false;
};

// Stands in for a term whose id has been given to another word.
inline constexpr TermId kForgottenTerm{~0U};

}  // namespace groundswell::detect::bursts
