#pragma once

#include "layout/io/file_system.h"
#include "layout/native/options.h"

namespace clrlayout::native {

/// Gives options that Clang can take as they are. The flags of `packages` are among the arguments, and each folder or
/// glob in `headers` is replaced by its files, with the include paths that those need to find each other.
///
/// Throws InputError for a package that is not known, and for a folder or glob without a header.
CrosscheckOptions withHeadersFound(CrosscheckOptions options, const io::FileSystem& files);

}  // namespace clrlayout::native
