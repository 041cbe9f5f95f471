#include "app/command.h"

namespace groundswell::app {

std::vector<Command> AllCommands() {
  return {ServeCommand(),       DemoCommand(),   ReplayCommand(), EvaluateCommand(),
          CheckConfigCommand(), BackupCommand(), RestoreCommand()};
}

}  // namespace groundswell::app
