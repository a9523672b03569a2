#pragma once

#include <string>
#include <vector>

#include "layout/workspace/snapshot.h"

/// What every format says about a type, in words.
namespace clrlayout::report {

/// "struct", "ref struct", "class"...
std::string_view keywordOf(const TypeLayout& type);

/// Its heading, with its program where two of them declare it.
std::string titleOf(const TypeEntry& entry);

/// "fails to load" or "unresolved"
std::string_view describe(LayoutError::Kind kind);

/// "12 bytes, align 4"
std::string summarize(const Layout& layout);

/// Where the type is declared. Nowhere for an array or a framework type.
SourceLocation locationOf(const TypeEntry& entry);

/// The platforms that share a picture: a class's includes its header, and so depends on its heap size.
std::vector<LayoutGroup> groupsToShow(const TypeEntry& entry);

/// "24 bytes, align 8, Sequential; 7 bytes of padding; boxed 40; blittable", for a group without an error.
std::string summarize(const TypeEntry& entry, const LayoutGroup& group);

/// Why Sequential is ignored, why it is not blittable or cannot be marshaled, and what statics it has.
std::vector<std::string> remarksOn(const TypeLayout& type);

/// True where the type has a marshaled layout that is not the managed one.
bool marshalsDifferently(const TypeLayout& type);

/// What sets `other` apart from `first`, the same type on another platform: "the offset of Id, Name".
std::string describeDifference(const TypeLayout& first, const TypeLayout& other);

/// "Laid out 12 of 14 types."
std::string summarize(const Snapshot& snapshot);

}  // namespace clrlayout::report
