#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "tool/arguments.h"

namespace clrlayout::tool {

enum class ExitStatus : std::uint8_t { Fine = 0, TypesAtFault = 1, NotDone = 2 };

class Command {
 public:
  Command() = default;
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  virtual ~Command() = default;

  /// The command line as it was given, from the name of the program on.
  std::vector<std::string> commandLine;

  virtual void declare(Arguments& arguments) = 0;

  /// Throws InputError where the work cannot be done. After a normal return the command is not destroyed, so that
  /// what it keeps in members is freed at once, by the end of the process.
  virtual ExitStatus run() = 0;
};

std::unique_ptr<Command> makeShow();
std::unique_ptr<Command> makeSize();
std::unique_ptr<Command> makeList();
std::unique_ptr<Command> makeOptimize();

std::unique_ptr<Command> makeCrosscheck();
std::unique_ptr<Command> makeExport();

std::unique_ptr<Command> makeTargets();
std::unique_ptr<Command> makeExplain();
std::unique_ptr<Command> makeCheck();
std::unique_ptr<Command> makeDiff();

}  // namespace clrlayout::tool
