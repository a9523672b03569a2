#pragma once

#include "layout/engine/loader/class_loader.h"
#include "layout/engine/marshaling/native_field.h"

namespace clrlayout::engine {

/// Unity's IL2CPP, which turns each type into a C++ struct and leaves the layout to the target's C++ compiler.
///
/// IL2CPP is closed, and cannot be run here. Its rules are read from the C++ that it has written for public projects,
/// and `./dev oracle il2cpp` holds them to that. A shape that none of those projects has is declined. Where a comment
/// cites a file, that is of libil2cpp, the runtime library, in Unity 2022.3.
class Il2Cpp final : public RuntimeModel {
 public:
  explicit Il2Cpp(Target target);

  // These are in il2cpp.cpp.
  HeapLayout heapOf(const TypeLayout& type, Bytes data) const override;
  std::optional<Cause> whyEqualsComparesFields(const TypeLayout& type) const override;

  // These are in il2cpp_layout.cpp.
  void placeFields(MethodTable& type, ClassLoader& loader) const override;
  bool keepsDeclaredOrder(const FieldLayout& field, const TypeLayout& type) const override;
  SizeRounding sizeRoundingOf(const TypeLayout& type) const override;

  // This is in il2cpp_field_marshaler.cpp.
  std::vector<NativeField> marshalFields(const MethodTable& type, ClassLoader& loader) const override;

  // This is in il2cpp_native_layout.cpp.
  void placeNativeFields(MethodTable& type, std::span<const NativeField> fields) const override;
};

}  // namespace clrlayout::engine
