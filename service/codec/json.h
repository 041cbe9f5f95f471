#pragma once
#include <boost/json/object.hpp>
#include <boost/json/value.hpp>
#include <optional>
#include <span>
#include <string>

#include "core/alert.h"
#include "core/rules.h"
#include "core/snapshot.h"

// The one public JSON shape of each thing, the same in files, the API and receivers.
namespace groundswell::codec {

boost::json::object ToJson(const AlertEvent& event);
boost::json::object ToJson(const Example& post);
// With up to `examples` of its posts.
boost::json::object ToJson(const TopicView& topic, std::size_t examples);
boost::json::object ToJson(const Watch& watch);
boost::json::object ToJson(const Mute& mute);
boost::json::array ToJson(std::span<const std::string> strings);
// Null for none.
boost::json::value ToJson(std::optional<Time> time);
boost::json::value ToJson(TopicId topic);

// To four significant digits, which is all that a share or a score means.
double Rounded(double number);

// Compact, with numbers as people write them: 0.25, not 2.5E-1.
std::string Serialise(const boost::json::value& value);

}  // namespace groundswell::codec
