#pragma once
#include <librdkafka/rdkafka.h>

#include <string>

#include "core/result.h"

namespace groundswell::clients {

// Gives a handle the OAUTHBEARER token that is in the file now, and has it ask again within ten
// seconds. `extensions` are as in librdkafka's sasl.oauthbearer.extensions: "a=1,b=2".
Status RefreshToken(rd_kafka_t* handle, const std::string& file, const std::string& extensions);

}  // namespace groundswell::clients
