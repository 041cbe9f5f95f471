#pragma once

namespace groundswell::runtime {

// Sends the log to standard error, one line an entry whatever a message holds: as text, or as a
// JSON object with `time`, `level` and `message`.
void StartLogging(bool json);

}  // namespace groundswell::runtime
