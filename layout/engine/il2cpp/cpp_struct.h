#pragma once

#include <optional>
#include <span>

#include "layout/engine/loader/method_table.h"

namespace clrlayout::engine {

/// What IL2CPP writes around the fields of a type, for its managed layout or for its marshaled twin.
struct CppStruct {
  /// Where the base's members end, and how the base is aligned.
  Bytes start = 0;
  Bytes baseAlignment = 1;
  /// The value of `#pragma pack`, and the length of the array that fills a declared Size. Each is 0 if there is none.
  Bytes pack = 0;
  Bytes size = 0;
  /// It is not known whether IL2CPP writes these two for such a type.
  bool mayIgnorePack = false;
  bool mayIgnoreSize = false;
};

/// Places the type's own fields as the target's C++ compiler does. Where it is not known what IL2CPP writes, each
/// possibility is tried. Gives nothing if they disagree.
std::optional<CStyleExtent> placeCppStruct(const MethodTable& type, std::span<FieldLayout> fields,
                                           const CppStruct& written);

/// Tells whether a type is Explicit and has a Size. IL2CPP's versions differ over these, and over nothing else.
bool isSizedExplicit(const TypeDefinition& definition);

/// Gives the alignment that these fields of an Explicit type call for, once they have been placed.
Bytes alignmentOfExplicitFields(const MethodTable& type, std::span<const FieldLayout> fields);

/// Gives the largest `alignas` that IL2CPP may write on a field or inside it, or 1.
Bytes largestAlignasIn(const FieldLayout& field);

/// Gives the offset from which a struct continues that derives from one with this layout. `baseIsPod` means plain old
/// data as the target's ABI defines it.
Bytes startAfterBase(const Layout& base, bool baseIsPod, Target target);

}  // namespace clrlayout::engine
