#pragma once
#include "api/backend.h"
#include "api/http.h"
#include "api/metrics.h"
#include "api/options.h"

namespace groundswell::api {

// Takes each request to its route, past the checks of origin and token. `backend` and `metrics`
// must outlive the server that is given the handler.
Handler MakeHandler(AccessOptions access, Backend& backend, Metrics& metrics);

}  // namespace groundswell::api
