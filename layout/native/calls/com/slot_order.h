#pragma once

#include <optional>
#include <span>
#include <vector>

#include "layout/model/com_interface.h"
#include "layout/native/calls/call_comparison.h"
#include "layout/native/calls/com/native_vtable.h"

namespace clrlayout::native {

/// How the place of one C# method relates to the C vtable.
struct SlotPlacement {
  /// The slot that has the method's name in C, if there is one.
  std::optional<std::size_t> namesake;
  /// C lacks the name, and the methods around it are out of place, so its slot says nothing of what it is meant to be.
  bool isAdrift = false;
  /// This is set if the namesake is in another slot, or if the method lies past the end of the vtable.
  std::optional<CallDifference> difference;
};

/// Gives a placement for each of `ours`, which are the methods of `decl`. slot_order.cpp tells how.
std::vector<SlotPlacement> placeMethods(const TypeDecl& decl, std::span<const VtableSlot> ours,
                                        std::span<const NativeSlot> theirs);

}  // namespace clrlayout::native
