#pragma once

#include <string>
#include <string_view>

#include "layout/repair/source/attribute_edits.h"

/// Edits to a type's declaration as a whole.
namespace clrlayout::repair {

/// Sets `property = value` in the type's `[StructLayout]`, and adds that attribute if no part of the type has it. An
/// empty `property` is the LayoutKind. The value may be `Enum.Member` of the framework. An empty one removes the
/// property.
void setLayoutArgument(Workbench& bench, Change& change, const TypeDecl& type, std::string_view property,
                       std::string_view value);

/// Gives an enum the integer type `keyword`, or the one of that size with the other sign if its members compile only
/// with that. Returns the keyword that it chose. Declines if they compile with neither.
std::string_view setEnumBase(Workbench& bench, Change& change, const TypeDecl& type, std::string_view keyword);

/// Adds `declaration`, whose lines are separated by `\n` and indented by `\t`, at the end of the editor's type.
void addNestedDeclaration(Editor& editor, std::string_view declaration);

/// Tells whether any part of the type says `readonly`.
bool isReadOnlyType(const TypeDecl& type);

/// Keeps the constructors of a struct compiling when it gets a field that they do not assign, and marks the other code
/// that assigns its fields one by one.
void letConstructorsSkipFields(Workbench& bench, Change& change, const TypeDecl& type);

/// Tells whether the fields of the editor's type have their attributes on lines of their own.
AttributePlace placeOfFieldAttributes(const Editor& editor);

/// Spells a number as the text at `old` does, in decimal or in hexadecimal.
std::string spellNumberLike(std::string_view old, std::int64_t number);

}  // namespace clrlayout::repair
