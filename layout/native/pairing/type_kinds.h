#pragma once

#include "layout/model/layouts/type_layout.h"

/// What pairing asks about a C# type by itself.
namespace clrlayout::native {

/// Tells whether a header can be expected to have the type, which is so for a struct and for a class with a layout.
bool mayHaveCType(const TypeLayout& type);

/// Gives false where `[SupportedOSPlatform]` or `[UnsupportedOSPlatform]` excludes the type's own target.
bool isMeantForItsTarget(const TypeLayout& type);

/// Tells whether the user chose the type's name, as opposed to a type of the framework, an array or a generic type.
bool hasOwnName(const TypeLayout& type);

/// Tells whether a type is a struct around one pointer or pointer-sized integer.
bool isHandle(const TypeLayout& type);

bool isDeclaredEmpty(const TypeLayout& type);

/// Such a type is often a part of the struct around it, with a name that means nothing to C.
bool isNestedInStruct(const TypeLayout& type);

}  // namespace clrlayout::native
