#pragma once

#include <vector>

#include "layout/model/module.h"

namespace clrlayout::csharp {

/// Lists the types of a module that the user asks about. Those are all of them, unless only some files of a project
/// were named.
std::vector<const TypeDecl*> reportedTypesOf(Module& module);

}  // namespace clrlayout::csharp
