#pragma once

#include <vector>

#include "layout/native/clang/database/kept_options.h"

namespace clrlayout::native {

/// Says in GCC's spelling what clang-cl makes of the options in the group Msvc, and of their absence. `/MDd /W4` gives
/// `-D_MT -D_DLL -D_DEBUG`, and `-fno-exceptions` for the lack of `/EH`. Options that name files are left alone.
std::vector<KeptOption> translateMsvcOptions(const std::vector<CommandOption>& options);

}  // namespace clrlayout::native
