#pragma once
#include <string>

namespace groundswell::formats {

// What users say about their records, where the shape alone does not tell.
struct Options {
  // The field with each post's true topic, for `evaluate`. It ends up in Post::label.
  std::string label_field;
};

}  // namespace groundswell::formats
