#pragma once

#include <string_view>

#include "layout/metadata/image/image.h"

namespace clrlayout::metadata {

inline constexpr Token kOwnAssembly{Table::Assembly, 1};

/// Tells whether the image declares System.Object, as System.Private.CoreLib and mscorlib do.
bool isCoreLibrary(const Image& image);

/// Tells whether this is a name under which the runtime's own libraries, their facades and their packages go.
bool hasFrameworkName(std::string_view assemblyName);

}  // namespace clrlayout::metadata
