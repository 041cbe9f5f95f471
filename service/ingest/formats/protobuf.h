#pragma once
#include <string_view>

#include "ingest/batch_builder.h"

namespace groundswell::ingest {

// A message of proto/post.proto. If it came `framed` by Confluent, the list of numbers that picks
// the message within its schema stands first. False, with nothing added, if it is not one.
bool DecodeProtobuf(std::string_view bytes, bool framed, BatchBuilder& out);

}  // namespace groundswell::ingest
