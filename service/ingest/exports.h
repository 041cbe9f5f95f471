#pragma once
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "ingest/fields.h"

namespace groundswell::ingest {

// Where one tool's export has its fields, as far as the usual names do not tell. A name is a path
// in JSON, and a column of a table.
struct Export {
  std::vector<std::string_view> signs;  // It has all of these.
  std::string_view root;                // In JSON, where its fields are, if not at the top.
  // For each field its names, the best first.
  std::vector<std::pair<Field, std::vector<std::string_view>>> fields;
  std::string_view more_posts;  // A list of them, such as its replies.
  bool is_page = false;         // Only that list holds posts.
  // With one of these values under this name, it is a notice and no post.
  std::pair<std::string_view, std::vector<std::string_view>> notices;
  bool may_be_wordless = false;   // One with no text is a picture or a sticker, and no fault.
  bool escapes_newlines = false;  // As a backslash and an n.
};

// The first whose signs are all there, or null.
const Export* FindExport(const std::function<bool(std::string_view name)>& has);

// Whether some export's first sign starts with this member. It spares most records the search.
bool MayBeSign(std::string_view member);

}  // namespace groundswell::ingest
