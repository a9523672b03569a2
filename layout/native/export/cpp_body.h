#pragma once

#include <string>
#include <vector>

#include "layout/model/layouts/type_layout.h"
#include "layout/native/export/cpp_names.h"

namespace clrlayout::native {

/// A member of a generated struct.
struct CppMember {
  std::string type;
  std::string name;
  /// This is 0 unless the member is an array.
  std::int64_t count = 0;
  /// The offset and size that the runtime gives it.
  Bytes offset = 0;
  Bytes size = 0;
  /// The alignment that C++ gives it.
  Bytes alignment = 1;
  /// Its type has an `alignas`, which `#pragma pack` lowers with GCC and not with MSVC.
  bool isOverAligned = false;
  std::string comment;
  /// This is null for a base class and the object header.
  const FieldLayout* field = nullptr;
};

/// What stands between a struct's braces, and what C++ makes of it.
struct CppBody {
  std::string text;
  /// The value for a `#pragma pack` around the struct, or 0 for none.
  Bytes pack = 0;
  Bytes alignment = 1;
  /// Where the last member ends.
  Bytes end = 0;
  bool isOverAligned = false;
  /// The text uses kExtensionMacro if this is true.
  bool hasAnonymousStructs = false;
};

/// Writes one member after another, for C++ to place. `keepsOffsets` says whether it will agree with the runtime.
CppBody bodyInOrder(const std::vector<CppMember>& members, Bytes pack, bool& keepsOffsets);

/// Writes the members at their offsets, with unions where they overlap and padding where C++ would not leave a gap
/// itself. `uint All` at 0, `ushort Low` at 0, `ushort High` at 2 and `byte Tag` at 6 give:
///
///     union { uint32_t All; struct { uint16_t Low; uint16_t High; }; };
///     uint8_t padding1[2];
///     uint8_t Tag;
CppBody bodyAtOffsets(std::vector<CppMember> members, Bytes pack, CppScope& scope);

/// Adds bytes up to `size`, unless rounding to the alignment gets there.
void padBody(CppBody& body, Bytes size, CppScope& scope);

/// GCC and Clang warn of an anonymous struct unless this macro comes first. `cppPreamble` defines it.
inline constexpr std::string_view kExtensionMacro = "CLRLAYOUT_EXTENSION";

}  // namespace clrlayout::native
