#pragma once

#include <string>
#include <vector>

namespace clrlayout::io {

struct ProgramOutput {
  /// The system's words for why the program could not be started, or empty.
  std::string error;
  bool succeeded = false;
  std::string standardOutput;
};

/// Runs a program from the PATH, with no shell and no input, and waits for it. Its error stream is this process's.
/// Only `crosscheck` needs this, so it always fails on Windows.
ProgramOutput runProgram(std::vector<std::string> words);

}  // namespace clrlayout::io
