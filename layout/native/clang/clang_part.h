#pragma once

#include <string>

#include "layout/native/clang/interface.h"

namespace clrlayout::native {

struct LoadedClang {
  const ClangPart* part = nullptr;
  /// The folder of the stand-in headers.
  std::string standIns;
};

/// Loads the Clang part, for the rest of the process. Throws InputError, saying what to install.
LoadedClang loadClang();

}  // namespace clrlayout::native
