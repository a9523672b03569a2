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
  /// 0 unless it is an array.
  std::int64_t count = 0;
  /// Where the runtime has it.
  Bytes offset = 0;
  Bytes size = 0;
  /// In C++.
  Bytes alignment = 1;
  /// Its type has an `alignas`, which `#pragma pack` lowers with GCC and not with MSVC.
  bool isOverAligned = false;
  std::string comment;
  /// Null for a base class and the object header.
  const FieldLayout* field = nullptr;
};

/// What stands between a struct's braces, and what C++ makes of it.
struct CppBody {
  std::string text;
  /// For `#pragma pack` around the struct, or 0.
  Bytes pack = 0;
  Bytes alignment = 1;
  /// Where the last member ends.
  Bytes end = 0;
  bool isOverAligned = false;
};

/// One member after another, for C++ to place. `keepsOffsets` says whether it will agree with the runtime.
CppBody bodyInOrder(const std::vector<CppMember>& members, Bytes pack, bool& keepsOffsets);

/// The members at their offsets: with unions where they overlap, and padding where C++ would not leave a gap itself.
CppBody bodyAtOffsets(std::vector<CppMember> members, Bytes pack, CppScope& scope);

/// Adds bytes up to `size`, unless rounding to the alignment gets there.
void padBody(CppBody& body, Bytes size, CppScope& scope);

/// Defined by the text that comes before all structs, and needed before an anonymous struct.
inline constexpr std::string_view kExtensionMacro = "CLRLAYOUT_EXTENSION";

}  // namespace clrlayout::native
