#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// A command of a compile database, as Clang's own table of options reads it.
namespace clrlayout::native {

/// The broad groups of Clang's table.
enum class OptionGroup : std::uint8_t {
  /// The file that the command compiles.
  Source,
  /// Clang has no such option, or has it only to refuse it.
  Unknown,
  /// Outputs, warnings, debug information, dependency files, the linker, other languages, and what Clang ignores.
  Irrelevant,
  /// Macros, include paths and forced includes.
  Preprocessor,
  /// The `-f` and `-O` options.
  Feature,
  /// The `-m` options.
  Machine,
  /// The options of cl.exe that are not merely another name for one of GCC's.
  Msvc,
  Other,
};

struct CommandOption {
  OptionGroup group = OptionGroup::Unknown;
  /// As the command has it: "/Zp4".
  std::string written;
  /// The name of the option that it stands for, and its values: "-fpack-struct=" and "4".
  std::string name;
  std::vector<std::string> values;
  /// Those two as words of a command: "-fpack-struct=4".
  std::vector<std::string> words;
  /// It goes past the driver, as what follows `-Xclang` does.
  bool isForFrontEnd = false;
};

struct CompileCommand {
  /// Says why there is no command, if there is none.
  std::string error;
  /// The paths have forward slashes. The compiler is the one behind any wrapper, such as ccache.
  std::string directory;
  std::string file;
  std::string compiler;
  /// What the compiler's name tells, as `aarch64-linux-gnu-g++` does.
  std::string compilerPrefix;
  bool isMsvc = false;
  bool isCxxCompiler = false;
  /// These are in the order in which they take effect. Response files, `-Wp,`, `-Xclang` and `/clang:` are opened.
  std::vector<CommandOption> options;
};

}  // namespace clrlayout::native
