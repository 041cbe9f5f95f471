#pragma once
#include <boost/json/object.hpp>

#include "notify/receiver.h"

// What the receivers that have a shape of their own are sent for an event.
namespace groundswell::notify {

// Whatever comes from posts is escaped plain text.
boost::json::object SlackMessage(const AlertEvent& event, const Sender& sender);

// It holds no post text.
boost::json::object AlertmanagerAlert(const AlertEvent& event, const Sender& sender, Time now);

}  // namespace groundswell::notify
