#pragma once
#include <span>
#include <string_view>

namespace groundswell::api {

struct EmbeddedFile {
  std::string_view path;  // From the top of the checkout.
  std::string_view bytes;
};

// The files that are built into the binary. cmake/embed.cmake writes the definition.
std::span<const EmbeddedFile> EmbeddedFiles();

}  // namespace groundswell::api
