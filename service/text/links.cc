#include "text/links.h"

#include <algorithm>

namespace groundswell::text {

Link::Link(std::string_view url) {
  const std::size_t scheme = url.find("://");
  if (scheme < url.find('.')) url.remove_prefix(scheme + 3);
  for (const std::string_view same : {"www.", "m.", "mobile."}) {
    if (url.starts_with(same)) url.remove_prefix(same.size());
  }
  url = url.substr(0, url.find('#'));
  address = url.substr(0, url.find('?'));
  query = url.substr(std::min(address.size() + 1, url.size()));
  if (address.ends_with('/')) address.remove_suffix(1);
  host = address.substr(0, address.find_first_of("/:"));
}

bool Link::IsTracking(std::string_view parameter) {
  if (parameter.starts_with("amp;")) parameter.remove_prefix(4);
  const std::string_view name = parameter.substr(0, parameter.find('='));
  constexpr std::string_view kNames[] = {
      "s",      "t",    "si",      "ref",    "ref_src", "ref_url", "cmpid", "gclid",  "fbclid",
      "igshid", "igsh", "msclkid", "mc_cid", "mc_eid",  "smid",    "ocid",  "twclid", "feature"};
  return name.starts_with("utm") || name.starts_with("at_") || std::ranges::count(kNames, name) > 0;
}

}  // namespace groundswell::text
