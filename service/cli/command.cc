#include "cli/command.h"

namespace groundswell::cli {

std::vector<Command> AllCommands() {
  return {ServeCommand(),       DemoCommand(),    ReplayCommand(),
          PublishCommand(),     InspectCommand(), EvaluateCommand(),
          CheckConfigCommand(), BackupCommand(),  RestoreCommand()};
}

}  // namespace groundswell::cli
