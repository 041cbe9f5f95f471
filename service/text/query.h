#pragma once
#include <string>
#include <string_view>
#include <vector>

#include "text/name.h"

namespace groundswell::text {

// What a search asks for: each of its words, and each phrase in double quotes.
struct Query {
  explicit Query(std::string_view written);

  struct Part {
    std::string written;
    Name name;
  };
  std::vector<Part> parts;
  // What has no word, and the stop words unless there are no others.
  std::vector<std::string> ignored;
};

}  // namespace groundswell::text
