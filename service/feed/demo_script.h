#pragma once
#include <span>
#include <string_view>

// What the demo's people say. Each entry is a pattern for DemoPosts::Expand.
namespace groundswell::feed::demo {

// Everyday themes, the most popular first.
std::span<const std::string_view> Themes();
// Stories, in the order in which they break. Each round has them happen in new places.
std::span<const std::string_view> Stories();
// What people put before and after any post.
std::string_view Opening();
std::string_view Closing();

}  // namespace groundswell::feed::demo
