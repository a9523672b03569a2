#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "layout/io/file_system.h"
#include "layout/native/clang/command.h"

namespace clrlayout::native {

/// The targets that an option of a compile database is for.
enum class Scope : std::uint8_t {
  /// Macros, include paths and forced includes are for every target.
  Source,
  /// The standard, and options such as `-fshort-enums`, are for every target on which Clang takes them.
  Language,
  /// MSVC's own options, such as `/MDd` and `/Zp4`.
  Windows,
  /// The macros that say that the target is Android.
  Android,
  /// Options such as `-mavx2` are for the targets that the command may be for.
  Machine,
  /// Options such as `--sysroot` are for the one target whose headers those are.
  SystemHeaders,
  /// It may change a layout, but Clang cannot follow it. The user has to be told.
  Nowhere,
  /// Clang cannot follow it either, and it is known to change layouts or to hold options that were not read. No type is
  /// compared on the targets that it is for.
  Unfollowed,
};

struct KeptOption {
  Scope scope = Scope::Nowhere;
  /// As the command has it. This is empty if the user need not be told where it is left out.
  std::string written;
  /// The same for Clang's driver in GCC's mode, with absolute paths.
  std::vector<std::string> words;
};

/// Lists the options of a command in their order, without those that are known to change no macro and no layout.
std::vector<KeptOption> keptOptionsOf(const CompileCommand& command, const io::FileSystem& files);

}  // namespace clrlayout::native
