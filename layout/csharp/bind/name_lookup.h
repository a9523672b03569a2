#pragma once

#include <string_view>

#include "layout/csharp/names/declarations.h"

/// Asks what names mean at a place in the source, for those who edit it. `owner` is a type that comes from C#, and
/// `part` is one of its declarations.
namespace clrlayout::csharp {

/// Binds a type that is written in `part`. One that is not found is Unresolved. Throws ReadFailure for bad syntax.
const TypeRef* bindTypeIn(const TypeDecl& owner, const Part& part, Span type);

/// Tells what a simple name would mean as a type if it were written in `part`.
const TypeRef* bindNameIn(const TypeDecl& owner, const Part& part, std::string_view name);

}  // namespace clrlayout::csharp
