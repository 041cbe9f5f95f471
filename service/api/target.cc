#include "api/target.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <boost/url/parse.hpp>
#include <boost/url/pct_string_view.hpp>

namespace groundswell::api {
namespace {

// Browsers and curl send these as they are, though the standard wants them encoded.
std::string EncodeStrays(std::string_view target) {
  constexpr std::string_view kStrays = "\"<>[\\]^`{|}";
  std::string encoded;
  for (const char c : target) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x80 || kStrays.find(c) != std::string_view::npos) {
      encoded += fmt::format("%{:02X}", byte);
    } else {
      encoded += c;
    }
  }
  return encoded;
}

}  // namespace

bool ParseTarget(Request& request) {
  const std::string encoded = EncodeStrays(request.target);
  const auto url = boost::urls::parse_origin_form(encoded);
  if (!url) return false;
  request.path = url->path();
  bool valid = simdjson::validate_utf8(request.path);
  boost::urls::encoding_opts as_in_forms;
  as_in_forms.space_as_plus = true;
  for (const auto& parameter : url->encoded_params()) {
    const std::string& value = request.query[parameter.key.decode(as_in_forms)] =
        parameter.value.decode(as_in_forms);
    valid = valid && simdjson::validate_utf8(value);
  }
  return valid;
}

}  // namespace groundswell::api
