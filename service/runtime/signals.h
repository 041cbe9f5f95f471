#pragma once

namespace groundswell::runtime {

// From now on the first SIGINT or SIGTERM only asks to stop, so that state can be saved and
// temporary files removed. A second ends the process at once.
void CatchStopSignals();

bool StopRequested();

}  // namespace groundswell::runtime
