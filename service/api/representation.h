#pragma once
#include "api/http.h"

// What makes polling cheap: entity tags and gzip.
namespace groundswell::api {

bool AcceptsGzip(const Request& request);

// Gives a whole, successful answer to a GET its tag, and compresses it if that is worth it.
void Represent(const Request& request, Response& response);

// Makes it a 304 if the client has this very answer.
void OmitIfKnown(const Request& request, Response& response);

}  // namespace groundswell::api
