#pragma once

#include <string>
#include <string_view>

#include "layout/model/type_ref.h"

namespace clrlayout {

/// As in C#, without namespaces: "List<int>", "(byte, long)?", "Outer.Inner*".
std::string shortName(const TypeRef& type);

/// As in C#, with namespaces: "System.Collections.Generic.List<Demo.Outer.Inner>".
std::string qualifiedName(const TypeRef& type);

/// As reflection's `FullName`, less the assembly names of type arguments: "System.Nullable`1[System.Int32]".
std::string reflectionName(const TypeRef& type);

/// What a heading shows: the reflection name, but C#'s spelling for a type that has type arguments or elements.
std::string displayName(const TypeRef& type);

/// The member that the user wrote: "Count" for `<Count>k__BackingField`, "size" for `<size>P`.
std::string_view sourceNameOfField(std::string_view metadataName);

}  // namespace clrlayout
