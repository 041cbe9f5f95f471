#pragma once
#include <boost/json/value.hpp>
#include <string>

#include "api/http.h"
#include "core/result.h"

namespace groundswell::api {

Response JsonResponse(const boost::json::value& body, int status = 200);
// With the status that fits the error's code.
Response Problem(const Error& error);

inline Error BadRequest(std::string message) { return {Code::kInvalidInput, std::move(message)}; }

}  // namespace groundswell::api
