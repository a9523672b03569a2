#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "layout/model/type_ref.h"

namespace clrlayout {

/// Spells a type as C# does, without namespaces: "List<int>", "(byte, long)?", "Outer.Inner*".
std::string shortName(const TypeRef& type);

/// Spells a type as C# does, with namespaces: "System.Collections.Generic.List<Demo.Outer.Inner>".
std::string qualifiedName(const TypeRef& type);

/// Spells a type as reflection's `FullName` does, less the assembly names: "System.Nullable`1[System.Int32]".
std::string reflectionName(const TypeRef& type);

/// Gives what a heading shows: C#'s spelling for a type with type arguments or elements, else the reflection name.
std::string displayName(const TypeRef& type);

/// Gives the items of a value tuple, with those of its `Rest`, and nothing for any other type.
std::vector<const TypeRef*> tupleItems(const TypeRef& type);

/// Gives the member that the user wrote: "Count" for `<Count>k__BackingField`, "size" for `<size>P`.
std::string_view sourceNameOfField(std::string_view metadataName);

}  // namespace clrlayout
