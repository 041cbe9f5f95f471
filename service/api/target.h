#pragma once
#include "api/http.h"

namespace groundswell::api {

// Fills in the path and the query from the target. False if it is malformed or not UTF-8.
bool ParseTarget(Request& request);

}  // namespace groundswell::api
