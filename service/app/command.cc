#include "app/command.h"

namespace groundswell::app {

std::vector<Command> AllCommands() {
  return {ServeCommand(),       DemoCommand(),    ReplayCommand(),
          PublishCommand(),     InspectCommand(), EvaluateCommand(),
          CheckConfigCommand(), BackupCommand(),  RestoreCommand()};
}

}  // namespace groundswell::app
