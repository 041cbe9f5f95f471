#pragma once
#include <string_view>

// The ids by which one post names another, as exports write them. Each result is a part of the
// first argument, or empty.
namespace groundswell::ingest {

// The id in `cell`, spelled as `own_id` is, so that the two can be joined. It is empty for what
// stands for no post ("0", "null", "NaN"), for a rounded number, for a list, and for `own_id`
// itself.
std::string_view ReferenceIn(std::string_view cell, std::string_view own_id);

// The id of the item of this `type` in X's referenced_tweets, written as JSON or as Python prints
// it.
std::string_view ReferenceOfType(std::string_view list, std::string_view type);

// The first tweet of the thread, if `own_id` is a later one. Other sources number conversations
// apart from their posts, so only ids as long as a tweet's count.
std::string_view ThreadStart(std::string_view conversation, std::string_view own_id);

}  // namespace groundswell::ingest
