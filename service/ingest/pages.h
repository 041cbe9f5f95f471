#pragma once
#include <string_view>
#include <vector>

#include "ingest/json.h"

// What an API's answer or an export holds its posts in.
namespace groundswell::ingest {

// Whether posts usually stand under a member of this name.
bool IsNameOfPosts(std::string_view member);

// The members that hold posts: one of a usual name, or else all lists of objects with a text, and
// what holds such lists.
std::vector<Json> PostsIn(Json record);

// An answer such as {"message": "OK", "data": [...]}, whose own words are no post.
bool IsPage(Json record);

// One such as {"error": 429, "message": "Too Many Requests"}.
bool IsRefusal(Json record);

}  // namespace groundswell::ingest
