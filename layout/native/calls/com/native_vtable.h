#pragma once

#include <string>
#include <vector>

#include "layout/native/clang/records.h"

namespace clrlayout::native {

/// One entry of a C or C++ vtable.
struct NativeSlot {
  std::string name;
  /// It takes `this` first. It is null where C only reserves a pointer.
  const CFunction* function = nullptr;
  Place place;
};

/// Gives the vtable of a C++ class, or of a C struct whose first field points to a struct of function pointers. The
/// list is empty for any other record.
std::vector<NativeSlot> nativeVtableOf(const Record& record);

}  // namespace clrlayout::native
