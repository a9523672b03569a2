#pragma once

#include <string>
#include <vector>

#include "layout/workspace/snapshot.h"

/// What every format says about a type, in words.
namespace clrlayout::report {

/// Gives a word such as "struct", "ref struct" or "class".
std::string_view keywordOf(const TypeLayout& type);

/// Gives a type's heading, which names its program where two programs declare the type.
std::string titleOf(const TypeEntry& entry);

/// Gives "fails to load" or "unresolved".
std::string_view describe(LayoutError::Kind kind);

/// Says why a type has no layout, and how large it is at least if that is known.
std::string describeCause(const LayoutError& error);

/// Gives a phrase such as "12 bytes, align 4".
std::string summarize(const Layout& layout);

/// Tells where the type is declared. An array or a framework type has no file.
SourceLocation locationOf(const TypeEntry& entry);

/// Groups the platforms that can share a picture. That of a class includes the header, so heap sizes must agree too.
std::vector<LayoutGroup> groupsToShow(const TypeEntry& entry);

/// Gives a line such as "24 bytes, align 8, Sequential; 7 bytes of padding; boxed 40". The group has no error.
std::string summarize(const TypeEntry& entry, const LayoutGroup& group);

/// Tells why Sequential is ignored, why the type is not blittable or cannot be marshaled, and what statics it has.
std::vector<std::string> remarksOn(const TypeLayout& type);

/// Tells whether the type has a marshaled layout that is not the managed one.
bool marshalsDifferently(const TypeLayout& type);

/// Says what differs between one type's layouts on two platforms, such as "the offset of Id, Name".
std::string describeDifference(const TypeLayout& first, const TypeLayout& other);

/// Gives a sentence such as "Laid out 12 of 14 types."
std::string summarize(const Snapshot& snapshot);

}  // namespace clrlayout::report
