#pragma once

#include <string>
#include <vector>

#include "layout/model/type_decl.h"

namespace clrlayout::csharp {

/// The names of an enum's members, in every branch of `#if`. None unless it is declared in C# that can be read.
std::vector<std::string> enumMembersOf(const TypeDecl& decl);

}  // namespace clrlayout::csharp
