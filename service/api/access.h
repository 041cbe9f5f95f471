#pragma once
#include <optional>

#include "api/http.h"
#include "api/options.h"
#include "api/routes.h"
#include "core/result.h"

namespace groundswell::api {

// Refuses to listen beyond this machine with no token, and says how to make one.
Status CheckExposure(const ServerOptions& server, const AccessOptions& access);

// The refusal, if the request comes from a web page that may not call us.
std::optional<Response> RefuseOrigin(const Request& request, const AccessOptions& access);
// The refusal, if the request's token does not give the right.
std::optional<Response> RefuseToken(const Request& request, Right needed,
                                    const AccessOptions& access);

// Lets a page of a listed origin read the response.
void AllowOrigin(const Request& request, const AccessOptions& access, Response& response);

}  // namespace groundswell::api
