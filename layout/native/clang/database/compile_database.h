#pragma once

#include <map>
#include <string>
#include <vector>

#include "layout/native/clang/clang_part.h"
#include "layout/platform/platform.h"

namespace clrlayout::native {

/// How a compile database would have a header read on one target.
struct DatabaseArguments {
  /// Arguments for Clang's driver. None chooses a target or a language, writes a file or runs a program.
  std::vector<std::string> arguments;
  /// "c" or "c++", which is that of the source file.
  std::string language;
  /// An option that Clang cannot follow, and on which any layout may rest. It is usually empty.
  std::string unfollowed;
};

struct DatabaseReading {
  std::map<Target, DatabaseArguments> byTarget;
  /// These lines say whose command was taken, and which of its options were left out although they may matter.
  std::vector<std::string> notes;
};

/// Takes the command for the source file that is most like `header`. `databases` gives each target's file or folder.
///
/// The command `cl.exe /W4 /Iinc /D WIDE /Zp4 a.c` in /src gives `-I /src/inc` and `-D WIDE` on every target, and
/// `-fpack-struct=4` on Windows. Throws InputError if a database cannot be read.
DatabaseReading readCompileDatabases(const LoadedClang& clang, const std::map<Target, std::string>& databases,
                                     const std::string& header);

}  // namespace clrlayout::native
