#pragma once
#include <algorithm>
#include <string_view>

namespace groundswell::text {

// A link without its scheme, "www." or "m.", last slash and fragment.
struct Link {
  explicit Link(std::string_view url);

  std::string_view address;  // Its host and path.
  std::string_view host;     // The start of that.
  std::string_view query;

  // Calls `visit("name=value")` for each parameter that is not known to track its reader.
  template <typename Visit>
  void ForEachParameter(Visit visit) const {
    for (std::string_view rest = query; !rest.empty();) {
      const std::string_view parameter = rest.substr(0, rest.find('&'));
      rest.remove_prefix(std::min(parameter.size() + 1, rest.size()));
      if (!IsTracking(parameter)) visit(parameter);
    }
  }

 private:
  static bool IsTracking(std::string_view parameter);
};

}  // namespace groundswell::text
