#pragma once

#include <string>

#include "layout/io/file_system.h"
#include "layout/native/clang/interface.h"

namespace clrlayout::native {

struct LoadedClang {
  const ClangPart* part = nullptr;
  /// The folder that has the facts about system headers, and the few headers that clrlayout brings itself.
  std::string systemFolder;
  /// Clang reads headers by itself. Questions about what it will find go to this, and not to the files of a snapshot.
  const io::FileSystem* files = nullptr;
};

/// Loads the Clang part, which then stays loaded. Throws an InputError that says what to install if it cannot.
LoadedClang loadClang();

}  // namespace clrlayout::native
