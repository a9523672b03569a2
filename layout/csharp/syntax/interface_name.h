#pragma once

#include <string>

#include "layout/model/type_ref.h"

namespace clrlayout::csharp {

/// Spells an interface as the compiler does in the name of a member that implements it explicitly:
/// "N.IPair<System.Int32?,System.ValueTuple<nint,T>>".
std::string interfaceNameInMember(const TypeRef& type);

}  // namespace clrlayout::csharp
