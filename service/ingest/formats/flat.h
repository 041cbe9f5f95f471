#pragma once
#include <string>

#include "ingest/batch_builder.h"
#include "ingest/exports.h"
#include "ingest/json.h"
#include "ingest/options.h"

// Any object with a text: by the names in the options, else by those of its export, else by the
// usual ones.
namespace groundswell::ingest {

// Null if it is of none that is known.
const Export* ExportOf(Json record);

// False, with nothing added, if it has no text.
bool DecodeFlat(Json record, const Export* known, const Options& options, BatchBuilder& out);

// One field, as DecodeFlat would find it. Empty if there is none.
std::string FieldOf(Json record, Field field, const Options& options = {});

}  // namespace groundswell::ingest
